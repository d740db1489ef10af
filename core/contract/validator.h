#pragma once

#include "core/contract/contract.h"

// Schemas and assertions, which validate.py tests in the sandbox.
namespace pal {

bool needsValidator(const Contract& contract);

/// `document` is XML, or else JSON. Without one, only the contract itself is tried.
Job validationJob(const Contract& contract, const Inputs& inputs, const std::optional<QString>& document);

/// Nothing if that job found all well.
std::optional<Execution> failureIn(const Execution& validation);

} // namespace pal
