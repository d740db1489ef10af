#pragma once

#include "core/runner/attached.h"
#include "core/worker/board.h"

namespace pal::runner {

/// Runs a script in a folder and in processes of its own, and leaves neither behind. This process only watches, and
/// runs nothing of the script's. SIGTERM ends the run, and then this process.
Report runScript(const Job& job, const worker::Board& board, const std::vector<Attached>& files);

} // namespace pal::runner
