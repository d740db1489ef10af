#pragma once

#include "core/base/result.h"

namespace pal {

/// Whether a setting's value names a file, as in `pet.schema.json`, `api.yaml#Pet` or `order.xsd`.
bool namesSchemaFile(const QString& value);

/// The schema that such a value names, on one line, as a header can hold it. From an OpenAPI file it takes only the
/// named schema and those that it refers to. A file that does not show itself to be a schema is refused.
Result<QString> readSchemaFile(const QString& reference);

/// The template's text with each schema in place of its file's name, and with every line where it was. The files must
/// be in the folder of `origin`, or below it. A mistake elsewhere in the text is left for the parser to report.
Result<QString> withSchemaFiles(const QString& text, const QString& origin);

} // namespace pal
