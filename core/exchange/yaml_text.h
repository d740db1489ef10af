#pragma once

#include "core/exchange/draft.h"

#include <QObject>
#include <yaml-cpp/yaml.h>

// YAML is written here as JSON, which keeps any value on one line and reads the same in every YAML parser.
namespace pal::exchange {

/// A header's map of settings, within limits that also hold with its aliases written out.
Result<YAML::Node> loadYaml(const QString& text, int firstLine, const QString& subject = QObject::tr("The header"));

/// In quotes, and free of `---` and `+++`, which would end a Prompty header.
QString yamlString(const QString& text);
QString yamlStrings(const QStringList& texts);
QString yamlMap(const QList<Setting>& entries);
QString yamlOf(const YAML::Node& node);
/// For a header that people will edit: what follows the colon, on as many lines as suit it.
QString readableYaml(const YAML::Node& node);

/// Empty unless it is a scalar.
QString textOf(const YAML::Node& node);
QList<Setting> entriesOf(const YAML::Node& map);

} // namespace pal::exchange
