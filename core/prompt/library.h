#pragma once

#include "core/prompt/template.h"

namespace pal {

constexpr const char* defaultTemplateName = "math";

QStringList shippedTemplateNames();

/// What a new template starts as.
QString starterTemplate();

/// A shipped template's name as it is, or else the file's absolute path.
QString originOf(const QString& nameOrPath);

/// The text of a shipped template, or else of a file.
Result<QString> readTemplateAsWritten(const QString& nameOrPath);
/// The same with the schemas that it names put in, so that the text alone is enough to run it.
Result<QString> readTemplateText(const QString& nameOrPath);

/// With the template's name and the line in its message.
Error placed(const Error& error, const QString& nameOrPath);

/// Reads and parses. An error's message names the file and the line.
Result<Template> loadTemplate(const QString& nameOrPath);

} // namespace pal
