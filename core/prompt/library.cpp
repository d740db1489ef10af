#include "core/prompt/library.h"

#include "core/base/files.h"
#include "core/prompt/schema_files.h"

#include <QDir>

namespace pal {

QStringList shippedTemplateNames() {
    QStringList names;
    for (const QFileInfo& file : QDir(":/prompts").entryInfoList({"*.pal"}, QDir::Files)) {
        names.append(file.completeBaseName());
    }
    names.sort();
    return names;
}

QString starterTemplate() {
    return readTextFile(":/prompts/starter.txt", maxTemplateBytes).value_or(QString());
}

QString originOf(const QString& nameOrPath) {
    return shippedTemplateNames().contains(nameOrPath) ? nameOrPath : QFileInfo(nameOrPath).absoluteFilePath();
}

Result<QString> readTemplateAsWritten(const QString& nameOrPath) {
    const QStringList shipped = shippedTemplateNames();
    if (shipped.contains(nameOrPath)) {
        return readTextFile(":/prompts/" + nameOrPath + ".pal", maxTemplateBytes);
    }
    if (!QFileInfo::exists(nameOrPath)) {
        return failure(
            QObject::tr("“%1” is neither a file nor a built-in template (%2).").arg(nameOrPath, shipped.join(", ")));
    }
    return readTextFile(nameOrPath, maxTemplateBytes);
}

Result<QString> readTemplateText(const QString& nameOrPath) {
    return readTemplateAsWritten(nameOrPath).and_then([&](const QString& text) {
        return withSchemaFiles(text, originOf(nameOrPath)).map_error([&](const Error& error) {
            return placed(error, nameOrPath);
        });
    });
}

Error placed(const Error& error, const QString& nameOrPath) {
    const QString place =
        error.line > 0 ? QObject::tr("%1, line %2").arg(nameOrPath, QString::number(error.line)) : nameOrPath;
    return {place + ": " + error.message, error.line};
}

Result<Template> loadTemplate(const QString& nameOrPath) {
    return readTemplateText(nameOrPath).and_then([&](const QString& text) {
        return parseTemplate(text).map_error([&](const Error& error) { return placed(error, nameOrPath); });
    });
}

} // namespace pal
