#include "core/answer/number_words.h"

#include <QHash>
#include <QStringList>

#include <limits>

namespace pal::answer {
namespace {

using Values = QHash<QString, long>;

const Values& smallNumbers() {
    static const Values values = [] {
        Values all;
        for (const QString& word : QString("zero one two three four five six seven eight nine ten eleven twelve "
                                           "thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
                                       .split(' ')) {
            all.insert(word, all.size());
        }
        long tens = 10;
        for (const QString& word : QString("twenty thirty forty fifty sixty seventy eighty ninety").split(' ')) {
            all.insert(word, tens += 10);
        }
        return all;
    }();
    return values;
}

const Values& scales() {
    static const Values values{{"dozen", 12},          {"hundred", 100},           {"thousand", 1000},
                               {"million", 1'000'000}, {"billion", 1'000'000'000}, {"trillion", 1'000'000'000'000}};
    return values;
}

const Values& parts() {
    static const Values values{{"half", 2},  {"third", 3},   {"quarter", 4}, {"fourth", 4}, {"fifth", 5},
                               {"sixth", 6}, {"seventh", 7}, {"eighth", 8},  {"ninth", 9},  {"tenth", 10}};
    return values;
}

std::optional<mpq_class> parseWhole(const QStringList& words) {
    long total = 0;
    long group = 0;
    long room = 100; // What a small number must stay under here: "twenty one" is a number, and "one twenty" is none.
    long lastScale = std::numeric_limits<long>::max();
    for (qsizetype i = 0; i < words.size(); ++i) {
        const long small = words[i] == "a" && i == 0 && words.size() > 1 && scales().contains(words[1])
                               ? 1
                               : smallNumbers().value(words[i], -1);
        const long scale = scales().value(words[i]);
        if (small >= 0 && small < room && (small > 0 || words.size() == 1)) {
            group += small;
            room = small >= 20 ? 10 : 0;
        } else if (scale > 0 && scale <= 100 && group > 0 && group < 100) {
            group *= scale;
            room = scale == 100 ? 100 : 0;
        } else if (scale > 100 && scale < lastScale && group > 0) {
            total += std::exchange(group, 0) * scale;
            lastScale = scale;
            room = 100;
        } else if (words[i] != "and" || i == 0 || i + 1 == words.size() || !scales().contains(words[i - 1])) {
            return std::nullopt;
        }
    }
    return words.isEmpty() ? std::nullopt : std::optional<mpq_class>(total + group);
}

std::optional<mpq_class> parseDecimals(const QStringList& words) {
    mpq_class value;
    mpq_class place = 1;
    for (const QString& word : words) {
        const long digit = smallNumbers().value(word, 10);
        if (digit > 9) {
            return std::nullopt;
        }
        place /= 10;
        value += digit * place;
    }
    return words.isEmpty() ? std::nullopt : std::optional(value);
}

std::optional<mpq_class> parseShare(const QStringList& words) {
    if (words.isEmpty() || words.size() > 2) {
        return std::nullopt;
    }
    const QString& last = words.last();
    const long below = parts().value(last.endsWith('s') ? last.chopped(1) : last);
    const long above = words == QStringList{"half"} || words[0] == "a" ? 1 : smallNumbers().value(words[0]);
    // "Twenty third" is a place in a row.
    if (below == 0 || above == 0 || (above > 1) != last.endsWith('s')) {
        return std::nullopt;
    }
    return mpq_class(mpq_class(above) / below);
}

std::optional<mpq_class> sum(const std::optional<mpq_class>& a, const std::optional<mpq_class>& b) {
    return a && b ? std::optional<mpq_class>(*a + *b) : std::nullopt;
}

} // namespace

std::optional<mpq_class> parseNumberWords(const QString& text) {
    const QStringList words = text.toLower().replace('-', ' ').split(' ', Qt::SkipEmptyParts);
    if (const qsizetype point = words.indexOf("point"); point >= 0) {
        return sum(parseWhole(words.first(point)), parseDecimals(words.mid(point + 1)));
    }
    const qsizetype lastAnd = words.lastIndexOf("and");
    if (const auto share = parseShare(words.mid(lastAnd + 1))) {
        return lastAnd < 0 ? share : sum(parseWhole(words.first(lastAnd)), share);
    }
    return parseWhole(words);
}

QString numberWordsPattern() {
    const QString small = smallNumbers().keys().join('|');
    const QString scale = scales().keys().join('|');
    return QString(R"((?i:\b(?:(?:minus|negative) )?(?:%1|a (?:%2))\b)"
                   R"((?:[- ](?:and (?:a )?|point )?(?:%1|%2|(?:%3)s?)\b)*+))")
        .arg(small, scale, parts().keys().join('|'));
}

} // namespace pal::answer
