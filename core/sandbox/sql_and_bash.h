#pragma once

#include "core/access/access.h"
#include "core/protocol/policy.h"
#include "core/sandbox/execution.h"

// What the host does otherwise for a program that is not Python.
namespace pal {

/// Its language's worker, with the attached files. Grants are for Python alone.
Policy policyOutsidePython(const Environment& environment, const Access& access);

/// The failure of a job that cannot be run at all.
std::optional<Execution> refusalOutsidePython(const Job& job, const Access& access);

} // namespace pal
