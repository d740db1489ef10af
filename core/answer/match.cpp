#include "core/answer/match.h"

#include "core/answer/choice.h"
#include "core/answer/date.h"
#include "core/answer/document/same_content.h"
#include "core/answer/final_answer.h"
#include "core/answer/literal.h"
#include "core/answer/number.h"
#include "core/answer/plain_text.h"

#include <QObject>
#include <QRegularExpression>

#include <algorithm>
#include <numeric>

namespace pal::answer {
namespace {

using Kind = Literal::Kind;

Match compared(bool same, const QString& kind, const QString& answer, const QString& expected) {
    return {same, (same ? QObject::tr("As %1, %2 matches %3.") : QObject::tr("As %1, %2 does not match %3."))
                      .arg(kind, answer, expected)};
}

Match matchNumbers(const Number& answer, const Number& expected, MatchRules rules) {
    const bool agree = unitsAgree(answer, expected);
    const auto shown = [&](const Number& number) {
        return agree ? toText(number.value) : toText(number.value) + ' ' + number.unit.join(' ');
    };
    const bool equal = answer.value == expected.value;
    const bool same = agree && (equal || (!rules.exact && isNear(answer.value, expected.value)));
    return compared(same, same && !equal ? QObject::tr("numbers within 0.001") : QObject::tr("numbers"), shown(answer),
                    shown(expected));
}

Match matchDates(const Date& answer, const Date& expected) {
    // Python prints midnight for a day without a time.
    const bool timed = expected.time.isValid() && expected.time != QTime(0, 0);
    const auto shown = [&](const Date& date) {
        return (date.day.toString("d MMMM yyyy ") + (timed ? date.time.toString() : "")).trimmed();
    };
    return compared(answer.day == expected.day && (!timed || answer.time == expected.time), QObject::tr("dates"),
                    shown(answer), shown(expected));
}

/// Nothing when the two are not of one kind.
std::optional<Match> matchScalars(const QString& answer, const QString& expected, MatchRules rules) {
    if (const auto date = parseDate(expected, rules.dayFirst)) {
        const auto other = parseDate(answer, rules.dayFirst);
        return other ? std::optional(matchDates(*other, *date)) : std::nullopt;
    }
    if (const auto time = parseTime(expected), other = parseTime(answer); time && other) {
        return compared(*time == *other, QObject::tr("times"), other->toString(), time->toString());
    }
    if (const auto number = parseNumber(expected)) {
        const auto other = parseNumber(answer);
        return other ? std::optional(matchNumbers(*other, *number, rules)) : std::nullopt;
    }
    if (const auto truth = parseTruth(expected), other = parseTruth(answer); truth && other) {
        return compared(*truth == *other, QObject::tr("yes or no"), quoted(answer), quoted(expected));
    }
    if (textKey(answer) == textKey(expected)) {
        return compared(true, QObject::tr("text"), quoted(answer), quoted(expected));
    }
    return std::nullopt;
}

bool sameLiteral(const Literal& a, const Literal& b, MatchRules rules);

QString sortKey(const Literal& literal) {
    if (literal.kind == Kind::Scalar) {
        const auto number = parseNumber(literal.text);
        return number ? toText(number->value) : textKey(literal.text);
    }
    QString key;
    for (const Literal& item : literal.items) {
        key += sortKey(item) + '\n';
    }
    return key;
}

/// The items' places, in an order that does not depend on how they were written. A map's go by its keys.
std::vector<std::size_t> orderOf(const Literal& literal, bool sorted) {
    const std::size_t width = literal.kind == Kind::Map ? 2 : 1;
    std::vector<std::pair<QString, std::size_t>> keyed;
    for (std::size_t i = 0; i < literal.items.size(); i += width) {
        keyed.emplace_back(sorted ? sortKey(literal.items[i]) : QString(), i);
    }
    std::ranges::sort(keyed);
    std::vector<std::size_t> order;
    for (const auto& [key, place] : keyed) {
        for (std::size_t i = 0; i < width; ++i) {
            order.push_back(place + i);
        }
    }
    return order;
}

bool sameLiteral(const Literal& a, const Literal& b, MatchRules rules) {
    if (a.kind == Kind::Scalar && b.kind == Kind::Scalar) {
        return sameScalar(a.text, b.text, rules);
    }
    const auto agreeOn = [&](Kind kind) { return (a.kind == kind) == (b.kind == kind); };
    if (!agreeOn(Kind::Scalar) || !agreeOn(Kind::Map) || a.items.size() != b.items.size()) {
        return false;
    }
    const bool unordered = a.kind != Kind::List || b.kind != Kind::List;
    return std::ranges::equal(orderOf(a, unordered), orderOf(b, unordered),
                              [&](std::size_t i, std::size_t j) { return sameLiteral(a.items[i], b.items[j], rules); });
}

std::optional<Match> matchValues(const QString& answer, const QString& expected, MatchRules rules) {
    auto given = parseCollection(answer);
    auto wanted = parseCollection(expected);
    const bool bracketed = given || wanted;
    if (!bracketed) {
        if (auto scalars = matchScalars(answer, expected, rules)) {
            return scalars;
        }
    }
    // The commas of a number or a date list nothing.
    const auto listed = [&](const QString& text) -> std::optional<Literal> {
        static const QRegularExpression mayBePair(R"(^\d+,\d\d?$)");
        if ((parseNumber(text) && !text.contains(mayBePair)) || parseDate(text)) {
            return std::nullopt;
        }
        const auto items = parseEnumeration(text);
        return items || !bracketed ? items : parseEnumeration(text.simplified().replace(' ', ','));
    };
    wanted = wanted ? wanted : listed(expected);
    given = given || !wanted ? given : listed(answer);
    const bool same = given && wanted && sameLiteral(*given, *wanted, rules);
    if (same || (bracketed && given && wanted)) {
        return compared(same, wanted->kind == Kind::Map ? QObject::tr("structured data") : QObject::tr("lists"),
                        quoted(answer), quoted(expected));
    }
    return std::nullopt;
}

Match mismatch(const QString& answer, const QString& expected, MatchRules rules) {
    const QString kind = parseDate(expected, rules.dayFirst) ? QObject::tr("a date")
                         : parseNumber(expected)             ? QObject::tr("one number")
                         : parseCollection(expected)         ? QObject::tr("a collection")
                                                             : QString();
    if (kind.isEmpty()) {
        return compared(false, QObject::tr("text"), quoted(answer), quoted(expected));
    }
    return {false, QObject::tr("The answer %1 is not %2, as %3 is.").arg(quoted(answer), kind, quoted(expected))};
}

Match matchAsSpelled(const QString& answer, const QString& expected, MatchRules rules) {
    QString wanted = expected.trimmed();
    if (wanted.contains('\\') && !parseCollection(wanted)) {
        wanted = plainText(wanted);
    }
    // "The answer is that she has 5 left" is read twice: to the statement, and then to its number.
    constexpr int maxReadings = 2;
    QString reading = answer.trimmed();
    for (int readings = 0;; ++readings) {
        const auto letter = parseChoice(wanted);
        const auto given = letter ? parseChoice(reading) : std::nullopt;
        const bool lettered = given && (reading.contains(')') || wanted.contains(')') || reading.contains(' '));
        if (auto found = lettered ? compared(*given == *letter, QObject::tr("choices"), QString("(%1)").arg(*given),
                                             QString("(%1)").arg(*letter))
                                  : matchValues(reading, wanted, rules)) {
            if (readings > 0) {
                found->how.prepend(QObject::tr("The answer was read as %1. ").arg(quoted(reading)));
            }
            return *found;
        }
        const auto next =
            readings < maxReadings && !parseCollection(reading) ? finalAnswerWithUnitOf(reading) : std::nullopt;
        if (!next || *next == reading) {
            break;
        }
        reading = *next;
    }
    const bool identical = answer.trimmed() == expected.trimmed();
    return identical ? compared(true, QObject::tr("text"), quoted(answer), quoted(expected))
                     : mismatch(answer, wanted, rules);
}

} // namespace

QString textKey(const QString& text) {
    static const QRegularExpression trimmings(R"(^["'“‘]?(?:(?:the|an?) (?=\pL{2}))?(.+?)[.!]?["'”]?\.?$)");
    const QString key = plainDigits(text).simplified().normalized(QString::NormalizationForm_C).toCaseFolded();
    const auto parts = trimmings.match(key);
    return parts.hasMatch() ? parts.captured(1) : key;
}

bool sameScalar(const QString& answer, const QString& expected, MatchRules rules) {
    return answer == expected || matchScalars(answer, expected, rules).value_or(Match()).same;
}

std::optional<bool> parseTruth(const QString& text) {
    const QString word = text.size() > 10 ? QString() : textKey(text);
    if (word == "true" || word == "yes") {
        return true;
    }
    return word == "false" || word == "no" ? std::optional(false) : std::nullopt;
}

Match match(const QString& answer, const QString& expected, MatchRules rules) {
    constexpr qsizetype maxProseCharacters = 100'000;
    const auto content = matchContent(answer, expected, rules);
    if (content && (content->isCertain || answer.size() > maxProseCharacters)) {
        return content->match;
    }
    const Match spelled = matchAsSpelled(answer, expected, rules);
    return !spelled.same && content && answer.trimmed().contains('\n') ? content->match : spelled;
}

} // namespace pal::answer
