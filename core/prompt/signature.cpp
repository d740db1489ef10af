#include "core/prompt/signature.h"

#include "core/prompt/header_values.h"

#include <QRegularExpression>

namespace pal {
namespace {

using header::Wanted;

bool isQuote(QChar letter) {
    return letter == '"' || letter == '\'';
}

/// At each separator that is outside brackets and quotation marks.
QStringList splitOutside(const QString& text, QStringView separator) {
    QStringList parts;
    qsizetype start = 0;
    int depth = 0;
    QChar quote;
    for (qsizetype at = 0; at < text.size() && depth >= 0; ++at) {
        if (!quote.isNull()) {
            quote = text[at] == quote ? QChar() : quote;
        } else if (isQuote(text[at])) {
            quote = text[at];
        } else if (depth == 0 && QStringView(text).sliced(at).startsWith(separator)) {
            parts << text.sliced(start, at - start).trimmed();
            start = at + separator.size();
        } else {
            depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
        }
    }
    if (depth != 0 || !quote.isNull()) {
        throw Wanted{QObject::tr("written with every bracket and quotation mark closed")};
    }
    return parts << text.sliced(start).trimmed();
}

QStringList unquoted(QStringList choices) {
    for (QString& choice : choices) {
        if (choice.size() > 1 && isQuote(choice.front()) && choice.back() == choice.front()) {
            choice = choice.sliced(1).chopped(1);
        }
    }
    return choices;
}

QList<Declared> readSide(const QString& side) {
    QList<Declared> all;
    for (const QString& part : splitOutside(side, u",")) {
        Declared& declared = all.emplace_back(Declared{variableName(part.section(':', 0, 0).trimmed())});
        if (part.contains(':')) {
            readType(part.section(':', 1), declared);
        }
    }
    return all;
}

} // namespace

void readType(const QString& spelling, Declared& declared) {
    constexpr int maxLists = 8;
    static const QRegularExpression wrapped(R"(^(list|literal)\s*\[(.*)\]\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    const auto isType = [](const QString& word) { return parseAnswerType(word) || word == u"None"; };
    const QString text = spelling.trimmed();
    const QStringList alternatives = splitOutside(text, u"|");
    const QRegularExpressionMatch parts = wrapped.match(text);
    const QString wrapper = parts.captured(1).toLower();
    if (alternatives.size() > 1) {
        if (std::ranges::all_of(alternatives, isType) || alternatives.contains("None")) {
            throw Wanted{QObject::tr("given one type, not “%1” (put choices of those names in quotes)").arg(text)};
        }
        setChoices(unquoted(alternatives), declared);
    } else if (wrapper == u"literal") {
        setChoices(unquoted(splitOutside(parts.captured(2), u",")), declared);
    } else if (wrapper == u"list" && ++declared.lists <= maxLists) {
        readType(parts.captured(2), declared);
    } else if (const auto type = parseAnswerType(text)) {
        declared.type = *type;
    } else {
        throw Wanted{QObject::tr("given a type out of int, float, bool, text, date, list, list[TYPE], json, any, or "
                                 "choices such as low | high, not “%1”")
                         .arg(text.left(80))};
    }
}

void setChoices(const QStringList& choices, Declared& declared) {
    if (choices.isEmpty() || choices.contains(QString())) {
        throw Wanted{QObject::tr("given choices for “%1” that are not empty").arg(declared.name)};
    }
    declared.type = AnswerType::Text;
    declared.choices = choices;
    declared.choices.removeDuplicates();
}

QString variableName(const QString& name) {
    static const QRegularExpression identifier(R"(^[\p{L}_]\w{0,63}\z)",
                                               QRegularExpression::UseUnicodePropertiesOption);
    if (!name.contains(identifier)) {
        throw Wanted{QObject::tr("made of names that a variable can have, which “%1” is not").arg(name.left(80))};
    }
    return name;
}

void readSignature(const QString& line, Contract& contract) {
    const QStringList sides = splitOutside(line, u"->");
    if (sides.size() != 2 || sides.contains(QString())) {
        throw Wanted{QObject::tr("inputs, then ->, then outputs, such as: question -> total: float")};
    }
    contract.signature = line.trimmed();
    contract.inputs << readSide(sides[0]);
    contract.outputs << readSide(sides[1]);
}

} // namespace pal
