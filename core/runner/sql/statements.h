#pragma once

#include "core/runner/sql/database.h"
#include "core/worker/board.h"

namespace pal::runner {

/// Runs a job's statements, a step each, and prints their results. The last result is the answer.
Report runStatements(const Job& job, const worker::Board& board, Database& database);

} // namespace pal::runner
