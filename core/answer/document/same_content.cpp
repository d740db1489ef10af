#include "core/answer/document/same_content.h"

#include "core/answer/document/document.h"
#include "core/answer/plain_text.h"

#include <QHash>
#include <QObject>

namespace pal::answer {
namespace {

using Kind = Datum::Kind;

struct Reading {
    Format format;
    Datum datum;
};

/// A label does not say what format it is in.
std::optional<Reading> guessDocument(const QString& text) {
    const QStringView trimmed = QStringView(text).trimmed();
    const QStringView firstLine = trimmed.left(trimmed.indexOf('\n')).trimmed();
    const bool hasLines = firstLine.size() < trimmed.size();
    const bool isBracketed = trimmed.startsWith('{') || trimmed.startsWith('[');
    const bool isTagged = trimmed.startsWith('<');
    const QList<std::pair<Format, bool>> guesses{
        {Format::Json, isBracketed},
        {Format::Xml, isTagged},
        {Format::Yaml, !isBracketed && !isTagged && (hasLines || firstLine.contains(u": "))},
        {Format::Csv, !isBracketed && !isTagged && hasLines}};
    for (const auto& [format, isPossible] : guesses) {
        if (!isPossible) {
            continue;
        }
        if (auto datum = readDocument(format == Format::Xml ? trimmed.toString() : text, format)) {
            return Reading{format, std::move(*datum)};
        }
    }
    return std::nullopt;
}

/// The way down to a difference, innermost first, so that no path is made for the parts that agree.
struct Difference {
    QString what;
    std::vector<std::pair<const Datum*, std::size_t>> steps;
};

using Found = std::optional<Difference>;

Found differenceOf(const Datum& given, const Datum& wanted, MatchRules rules);

Found differenceAt(const Datum& item, const Datum& wanted, std::size_t index, MatchRules rules) {
    Found found = differenceOf(item, wanted.items[index], rules);
    if (found) {
        found->steps.emplace_back(&wanted, index);
    }
    return found;
}

bool isUnordered(const Datum& parent, const Datum& item) {
    return parent.kind == Kind::Map || item.name.startsWith('@');
}

Found differenceByName(const Datum& given, const Datum& wanted, MatchRules rules) {
    const auto key = [&](const Datum& item) { return given.kind == Kind::Map ? textKey(item.name) : item.name; };
    QMultiHash<QString, const Datum*> unmatched;
    for (const Datum& item : given.items) {
        if (isUnordered(given, item)) {
            unmatched.insert(key(item), &item);
        }
    }
    for (std::size_t index = 0; index < wanted.items.size() && isUnordered(wanted, wanted.items[index]); ++index) {
        const auto [first, last] = unmatched.equal_range(key(wanted.items[index]));
        if (first == last) {
            return Difference{QObject::tr("is missing"), {{&wanted, index}}};
        }
        const auto exact =
            std::find_if(first, last, [&](auto* item) { return item->name == wanted.items[index].name; });
        const auto partner = exact == last ? first : exact;
        if (Found found = differenceAt(**partner, wanted, index, rules)) {
            return found;
        }
        unmatched.erase(partner);
    }
    for (std::size_t index = 0; index < given.items.size(); ++index) {
        if (unmatched.contains(key(given.items[index]), &given.items[index])) {
            return Difference{QObject::tr("is not expected"), {{&given, index}}};
        }
    }
    return std::nullopt;
}

bool sameLeaf(const Datum& given, const Datum& wanted, MatchRules rules) {
    constexpr qsizetype exactDigits = 15;
    const auto isBlank = [](const Datum& leaf) { return leaf.kind == Kind::Null || leaf.text.isEmpty(); };
    const auto isShortNumber = [](const Datum& leaf) {
        return leaf.kind == Kind::Number && leaf.text.size() <= exactDigits;
    };
    return given.text == wanted.text || (isBlank(given) && isBlank(wanted)) ||
           (isShortNumber(given) && isShortNumber(wanted) && given.text.toDouble() == wanted.text.toDouble()) ||
           sameScalar(given.text, wanted.text, rules);
}

Found differenceOf(const Datum& given, const Datum& wanted, MatchRules rules) {
    if (given.kind == Kind::Element && given.name != wanted.name) {
        return Difference{QObject::tr("is %1 instead").arg(quoted('<' + given.name + '>'))};
    }
    if (given.isScalar() && wanted.isScalar() ? !sameLeaf(given, wanted, rules) : given.kind != wanted.kind) {
        return Difference{QObject::tr("is %1, not %2").arg(quoted(toText(given)), quoted(toText(wanted)))};
    }
    std::size_t start = 0;
    const std::size_t givenSize = given.items.size();
    if (!std::ranges::equal(given.items, wanted.items, {}, &Datum::name, &Datum::name) && given.kind != Kind::List) {
        if (Found found = differenceByName(given, wanted, rules)) {
            return found;
        }
        start = static_cast<std::size_t>(
            std::ranges::count_if(wanted.items, [&](const Datum& item) { return isUnordered(wanted, item); }));
    }
    if (givenSize != wanted.items.size()) {
        return Difference{QObject::tr("has %1 items, not %2").arg(givenSize - start).arg(wanted.items.size() - start)};
    }
    for (std::size_t index = start; index < givenSize; ++index) {
        if (Found found = differenceAt(given.items[index], wanted, index, rules)) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<ContentMatch> matchContent(const QString& answer, const QString& expected, MatchRules rules) {
    const auto wanted = guessDocument(expected);
    const auto given = wanted ? guessDocument(answer) : std::nullopt;
    if (!given || (given->format == Format::Xml) != (wanted->format == Format::Xml)) {
        return std::nullopt;
    }
    const auto isSure = [](const Reading& read) { return read.format == Format::Json || read.format == Format::Xml; };
    const bool isCertain = isSure(*given) && isSure(*wanted);
    const QString kind = wanted->format == Format::Json && wanted->datum.kind == Kind::List
                             ? QObject::tr("lists")
                             : QObject::tr("structured data");
    const Found found = differenceOf(given->datum, wanted->datum, rules);
    if (!found) {
        return ContentMatch{{true, QObject::tr("As %1, %2 matches %3.").arg(kind, quoted(answer), quoted(expected))},
                            true};
    }
    QString path = pathOfRoot(wanted->datum);
    for (auto step = found->steps.rbegin(); step != found->steps.rend(); ++step) {
        path = pathOfItem(path, *step->first, step->second);
    }
    return ContentMatch{{false, QObject::tr("As %1, the answer does not match: %2 %3.").arg(kind, path, found->what)},
                        isCertain};
}

QString onOneLine(const QString& answer) {
    const auto read = answer.contains('\n') ? guessDocument(answer) : std::nullopt;
    const bool hasShape = read && (read->format != Format::Csv || answer.section('\n', 0, 0).contains(','));
    return hasShape && read->format != Format::Xml ? toJson(read->datum) : answer.simplified();
}

} // namespace pal::answer
