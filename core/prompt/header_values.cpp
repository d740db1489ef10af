#include "core/prompt/header_values.h"

#include <QRegularExpression>

namespace pal::header {

QString text(const YAML::Node& value) {
    if (!value.IsScalar()) {
        throw Wanted{QObject::tr("text (put it in quotes if it holds a colon or brace)")};
    }
    return QString::fromStdString(value.Scalar());
}

QStringList texts(const YAML::Node& value) {
    if (!value.IsSequence()) {
        return {text(value)};
    }
    QStringList all;
    for (const YAML::Node& item : value) {
        all.append(text(item));
    }
    return all;
}

QStringList names(const YAML::Node& value) {
    static const QRegularExpression separators("[\\s,]+");
    static const QRegularExpression name("^[\\w.-]+$|^\\*$", QRegularExpression::UseUnicodePropertiesOption);
    QStringList all = texts(value).join(' ').split(separators, Qt::SkipEmptyParts);
    if (all.filter(name).size() != all.size()) {
        throw Wanted{QObject::tr("a list of names")};
    }
    all.removeDuplicates();
    return all;
}

bool flag(const YAML::Node& value) {
    if (bool read = false; YAML::convert<bool>::decode(value, read)) {
        return read;
    }
    throw Wanted{QObject::tr("true or false")};
}

} // namespace pal::header
