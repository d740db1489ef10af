#pragma once

#include "core/eval/estimate.h"

#include <QJsonObject>

// The JSON that scripts rely on. docs/runs.md lists its members.
namespace pal {

QJsonObject toJson(const Run& run);
QJsonObject toJson(const RowSummary& row);
QJsonObject toJson(const Estimate& estimate);

} // namespace pal
