#pragma once

#include "core/solve/part.h"

// ReAct: thought, program and observation, until a final answer.
namespace pal {

/// Makes the first attempt the first turn.
Attempt firstTurn(Attempt first, const Problem& problem);

/// The conversation carried on with this turn and its observation. Nothing once there is an answer, or can be none.
std::optional<Attempt> nextTurn(const Attempt& turn, const Problem& problem);

/// Says why a turn that only observed is the last.
void noteLastTurn(Attempt& turn, const Problem& problem);

} // namespace pal
