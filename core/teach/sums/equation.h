#pragma once

#include "core/teach/sums.h"
#include "core/teach/sums/sides.h"

#include <optional>

namespace pal::sums {

/// Checks two sides that an equals sign joins. None if they hold no calculation, or if its meaning is in doubt.
std::optional<Sum> checkEquation(const Side& left, const Side& right);

} // namespace pal::sums
