#pragma once

#include "core/worker/board.h"
#include "core/worker/python.h"

// What a program finds around it: its namespace, its output streams, and friendly refusals.
// The refusals only explain. It is the kernel that enforces.
namespace pal::worker {

/// `board` is looked at only once a program prints.
void prepareSurroundings(const Board& board);

/// Gives programs the real `open`, for a parent that may read some of the user's files.
void allowOpen();

py::dict programGlobals();
/// Keeps the list, and makes no copy.
void allowModules(std::span<const std::string> modules);

/// Whether an exception means that a module, file or system call was refused.
bool isRefusal(py::handle exception);

} // namespace pal::worker
