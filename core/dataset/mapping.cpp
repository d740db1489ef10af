#include "core/dataset/mapping.h"

#include <QObject>
#include <QStringList>

namespace pal {
namespace {

constexpr QLatin1String inputPrefix("input.");

const QMap<QString, std::optional<QString> Mapping::*>& parts() {
    static const QMap<QString, std::optional<QString> Mapping::*> all{
        {"question", &Mapping::question}, {"label", &Mapping::label},     {"solution", &Mapping::solution},
        {"context", &Mapping::context},   {"choices", &Mapping::choices}, {"sheet", &Mapping::sheet},
        {"decimal", &Mapping::decimal},   {"header", &Mapping::header}};
    return all;
}

} // namespace

QString mappingToText(const Mapping& mapping) {
    QStringList lines;
    for (const auto& [name, part] : parts().asKeyValueRange()) {
        if (mapping.*part) {
            lines += name + '=' + *(mapping.*part);
        }
    }
    for (const auto& [name, column] : mapping.inputs.asKeyValueRange()) {
        lines += inputPrefix + name + '=' + column;
    }
    return lines.join('\n');
}

Result<Mapping> mappingFromText(const QString& text) {
    Mapping mapping;
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts)) {
        const QString name = line.section('=', 0, 0).trimmed();
        const QString column = line.section('=', 1).trimmed();
        if (!line.contains('=') || name.isEmpty()) {
            return failure(QObject::tr("“%1” is not PART=COLUMN, such as question=Problem.").arg(line));
        }
        if (const auto part = parts().value(name == "target" ? "label" : name)) {
            mapping.*part = column;
        } else {
            mapping.inputs.insert(name.startsWith(inputPrefix) ? name.mid(inputPrefix.size()) : name, column);
        }
    }
    if (!QStringList{"", "point", "comma"}.contains(mapping.decimal.value_or(""))) {
        return failure(QObject::tr("decimal is point or comma, not “%1”.").arg(*mapping.decimal));
    }
    if (!QStringList{"", "none"}.contains(mapping.header.value_or(""))) {
        return failure(
            QObject::tr("header can only be none, not “%1”. A header is found by its names.").arg(*mapping.header));
    }
    return mapping;
}

} // namespace pal
