#pragma once

#include "core/sandbox/execution.h"

// A cause is "GROUP" or "GROUP:KIND", where the group is an outcome's name, "wrong" or "check".
namespace pal {

/// Of an execution that gave no answer.
QString causeOfFailure(const Execution& execution);
/// How a wrong answer stands to the right one.
QString causeOfMiss(const QString& answer, const QString& target, bool dayFirst);

constexpr const char* failedCheck = "check:refused";
constexpr const char* brokenCheck = "check:broken";

} // namespace pal
