#pragma once

#include "core/teach/sums/sides.h"

namespace pal::sums {

/// An equation whose sides differ, as they are read.
struct Mismatch {
    const Side& worked;
    const Side& result;
    const Token& equals;
    mpq_class value;
    mpq_class stated;
};

/// Whether its writer may have meant something else, and been right.
bool isInDoubt(const Mismatch& mismatch);

} // namespace pal::sums
