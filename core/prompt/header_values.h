#pragma once

#include <QObject>
#include <QStringList>
#include <yaml-cpp/yaml.h>

// Readers of a setting's value.
namespace pal::header {

/// Thrown with what a setting should have been.
struct Wanted {
    QString what;
};

QString text(const YAML::Node& value);
QStringList texts(const YAML::Node& value);
QStringList names(const YAML::Node& value);
bool flag(const YAML::Node& value);

template <typename Number>
Number number(const YAML::Node& value, Number least, Number most) {
    Number read{};
    if (!YAML::convert<Number>::decode(value, read) || !(read >= least && read <= most)) {
        const QString wanted = std::is_integral_v<Number> ? QObject::tr("a whole number from %1 to %2")
                                                          : QObject::tr("a number from %1 to %2");
        throw Wanted{wanted.arg(least).arg(most)};
    }
    return read;
}

} // namespace pal::header
