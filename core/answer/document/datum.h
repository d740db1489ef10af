#pragma once

#include <QString>

#include <cstdint>
#include <vector>

namespace pal {

/// A part of a JSON, YAML, XML or CSV document. Members keep their order, and numbers stay text, so no digit is lost.
struct Datum {
    enum class Kind : std::uint8_t { Null, Bool, Number, Text, List, Map, Element };

    Kind kind = Kind::Null;
    QString name; ///< Its key or tag. In an element, "@" starts an attribute's name, and text between tags is "#text".
    QString text; ///< Of a scalar. Null, truth values and numbers are spelled as in JSON.
    std::vector<Datum> items;

    [[nodiscard]] bool isScalar() const { return kind < Kind::List; }
    /// The first item of that name, or null.
    [[nodiscard]] const Datum* find(QStringView wanted) const;
    [[nodiscard]] Datum* find(QStringView wanted);

    static Datum ofText(QString text, QString name = {}) { return {Kind::Text, std::move(name), std::move(text)}; }
    /// Unquoted text, as YAML 1.2 reads it.
    static Datum ofPlain(const QString& text);
};

/// On one line.
QString toJson(const Datum& datum);
/// A scalar's own text, and anything else as JSON.
QString toText(const Datum& datum);

/// The path of a datum's item, given its own: $.orders[2].price, or /orders/order[3]/@price.
QString pathOfItem(const QString& path, const Datum& parent, std::size_t index);
QString pathOfMember(const QString& path, const QString& key);
QString pathOfRoot(const Datum& root);

} // namespace pal
