#pragma once

#include "core/solve/solution.h"

namespace pal {

/// Groups the samples by their answers, and finds the attempt that decides. A tie goes to the earlier sample.
/// A lone sample leaves no votes.
void countVotes(Solution& solution, int samples);

} // namespace pal
