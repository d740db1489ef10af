#pragma once

#include "core/prompt/template.h"

namespace pal {

constexpr const char* defaultTemplateName = "math";

QStringList shippedTemplateNames();

/// What a new template starts as.
QString starterTemplate();

/// The text of a shipped template, or else of a file.
Result<QString> readTemplateText(const QString& nameOrPath);

/// Reads and parses. An error's message names the file and the line.
Result<Template> loadTemplate(const QString& nameOrPath);

} // namespace pal
