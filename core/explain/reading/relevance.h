#pragma once

#include "core/explain/reading/evidence.h"

namespace pal::explain {

enum class Need : std::uint8_t { None, Doubtful, Likely };

/// Whether a quantity that does not reach the answer ought to. Questions hold numbers that name things, that count
/// what they go on to list, and that are there to mislead.
Need needFor(const Quantity& quantity, const Evidence& evidence);

/// Whether the request is for an amount from before the story's changes.
bool asksForStart(const Question& question);

/// Whether one of the question's numbers is so large and uneven that no tidy or even positive result can be expected.
bool hasOutsizedNumber(const Question& question);

} // namespace pal::explain
