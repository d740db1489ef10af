#pragma once

#include "core/prompt/template.h"
#include "core/solve/solution.h"

namespace pal {

/// Whether another program from the model could mend this failure.
bool isRepairable(const Execution& execution);

/// The error as a person or a model should read it: its type and message, and the line that it blames.
QString describeError(const Execution& execution, const QString& program);

/// The conversation with the model's turn, and the user's answer to that.
Request carriedOn(Request request, const QString& spoken, const QString& answer);

/// The failed attempt's conversation, carried on with its program and a request to mend it.
/// `wording` may use {question}, {program} and {error}; when empty, the standard one is used.
Request repairRequest(const Attempt& failed, const QString& wording, Method method,
                      Language language = Language::Python);

/// The same for a program that ran cleanly, with its hints in place of an error.
Request hintsRequest(const Attempt& suspect);

} // namespace pal
