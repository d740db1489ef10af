#pragma once

#include "core/worker/board.h"

namespace pal::worker {

/// In the parent: has Python set up what compiling and syntax trees need, or each child must.
void warmCompiler();

/// Compiles and runs a job's program, then reports and exits. `workspace` is the recorder's memory.
[[noreturn]] void runProgram(const Job& job, const Board& board, std::span<char> workspace);

} // namespace pal::worker
