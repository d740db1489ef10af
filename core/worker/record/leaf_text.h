#pragma once

#include "core/worker/python.h"

namespace pal::worker {

struct LeafText {
    std::string text;
    std::size_t charactersLeftOut = 0;
};

/// The repr of a value that the recorder does not look inside: bounded, and without addresses, which differ by run.
LeafText leafText(PyObject* value);

} // namespace pal::worker
