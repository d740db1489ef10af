#pragma once

#include "core/prompt/template.h"

namespace pal {

/// Those that the template has a place for.
inline Inputs inputsDeclaredBy(const Template& source, Inputs inputs) {
    inputs.removeIf(
        [&](Inputs::iterator input) { return input.key() != "question" && !source.inputs.contains(input.key()); });
    return inputs;
}

} // namespace pal
