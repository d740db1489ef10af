#pragma once

#include "core/answer/document/datum.h"

#include <functional>

// The references inside a JSON Schema.
namespace pal {

/// Visits a schema and each within it, parents first. Data, such as an enum's, is passed over.
void forEachSchema(Datum& schema, const std::function<void(Datum&)>& visit);
void forEachRef(Datum& schema, const std::function<void(QString&)>& visit);

/// What a reference such as #/$defs/Pet points at. Null if there is nothing there, or if it leaves the document.
const Datum* pointedAt(const Datum& root, const QString& ref);

} // namespace pal
