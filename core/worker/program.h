#pragma once

#include "core/worker/board.h"

namespace pal::worker {

/// In the parent: has Python set up what compiling and syntax trees need, or each child must.
void warmCompiler();

/// Compiles and runs a job's program. `workspace` is the recorder's memory.
Report runProgram(const Job& job, const Board& board, std::span<char> workspace);

/// Keeps the program's variables, and nothing else of its run.
void prepareNextTurn();

} // namespace pal::worker
