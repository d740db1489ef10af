#include "core/answer/document/datum.h"

#include <QLocale>
#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <utility>

namespace pal {
namespace {

using Kind = Datum::Kind;

void appendString(QString& out, const QString& text) {
    const auto needsEscape = [](QChar letter) { return letter < u' ' || letter == u'"' || letter == u'\\'; };
    out += u'"';
    for (const auto* at = text.begin(); at != text.end();) {
        const auto* special = std::find_if(at, text.end(), needsEscape);
        out += QStringView(at, special);
        if (special == text.end()) {
            break;
        }
        const qsizetype known = QStringView(u"\"\\\n\r\t").indexOf(*special);
        out += known >= 0 ? QString('\\') + QChar(u"\"\\nrt"[known])
                          : QString("\\u%1").arg(static_cast<int>(special->unicode()), 4, 16, QChar('0'));
        at = special + 1;
    }
    out += u'"';
}

void appendJson(QString& out, const Datum& datum) {
    if (datum.kind == Kind::Text) {
        appendString(out, datum.text);
    } else if (datum.isScalar()) {
        out += datum.text;
    } else {
        const bool isList = datum.kind == Kind::List;
        out += isList ? u'[' : u'{';
        for (const Datum& item : datum.items) {
            out += &item == datum.items.data() ? QStringView() : QStringView(u", ");
            if (!isList) {
                appendString(out, item.name);
                out += u": ";
            }
            appendJson(out, item);
        }
        out += isList ? u']' : u'}';
    }
}

} // namespace

const Datum* Datum::find(QStringView wanted) const {
    const auto found = std::ranges::find_if(items, [&](const Datum& item) { return item.name == wanted; });
    return found == items.end() ? nullptr : &*found;
}

Datum* Datum::find(QStringView wanted) {
    const Datum* found = std::as_const(*this).find(wanted);
    return found == nullptr ? nullptr : &items[static_cast<std::size_t>(found - items.data())];
}

Datum Datum::ofPlain(const QString& text) {
    static const QRegularExpression asInJson(R"(^-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?\z)");
    static const QRegularExpression loose(R"(^[-+]?(?:\.[0-9]{1,17}|(?:0|[1-9][0-9]{0,14})\.?[0-9]{0,17})\z)");
    static const QStringList nulls{"", "~", "null", "Null", "NULL"};
    static const QStringList truths{"true", "True", "TRUE", "false", "False", "FALSE"};
    if (!text.isEmpty() && (text[0].isDigit() || QStringView(u"+-.").contains(text[0]))) {
        return text.contains(asInJson) ? Datum{Kind::Number, {}, text}
               : text.contains(loose) && !(text.size() > 1 && text[0] == '0' && text[1].isDigit())
                   ? Datum{Kind::Number, {}, QString::number(text.toDouble(), 'f', QLocale::FloatingPointShortest)}
                   : ofText(text);
    }
    return nulls.contains(text)    ? Datum{Kind::Null, {}, "null"}
           : truths.contains(text) ? Datum{Kind::Bool, {}, text.toLower()}
                                   : ofText(text);
}

QString toJson(const Datum& datum) {
    QString json;
    appendJson(json, datum);
    return json;
}

QString toText(const Datum& datum) {
    return datum.isScalar() ? datum.text : toJson(datum);
}

QString pathOfItem(const QString& path, const Datum& parent, std::size_t index) {
    if (parent.kind == Kind::List) {
        return path + '[' + QString::number(index) + ']';
    }
    const QString& name = parent.items[index].name;
    if (parent.kind == Kind::Map) {
        return pathOfMember(path, name);
    }
    const auto isNamesake = [&](const Datum& item) { return item.name == name; };
    const auto place = 1 + std::count_if(parent.items.data(), &parent.items[index], isNamesake);
    return path + '/' + (name == u"#text" ? "text()" : name) +
           (std::ranges::count_if(parent.items, isNamesake) > 1 ? QString("[%1]").arg(place) : QString());
}

QString pathOfMember(const QString& path, const QString& key) {
    constexpr qsizetype maxCharacters = 80;
    static const QRegularExpression word(R"(^[A-Za-z_][A-Za-z_0-9]*\z)");
    const QString shown = key.left(maxCharacters);
    return shown.contains(word) ? path + '.' + shown : path + '[' + toJson(Datum::ofText(shown)) + ']';
}

QString pathOfRoot(const Datum& root) {
    return root.kind == Kind::Element ? '/' + root.name : "$";
}

} // namespace pal
