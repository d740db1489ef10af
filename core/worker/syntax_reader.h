#pragma once

#include "core/trace/syntax.h"
#include "core/worker/python.h"

namespace pal::worker {

/// Copies a tree from Python's `ast`, so that the host can reason about a program without a Python of its own.
trace::Node readSyntaxTree(py::handle tree);

} // namespace pal::worker
