#include "core/sandbox/execution.h"

#include "core/trace/trace.h"

namespace pal {

bool Execution::answerIsTraced() const {
    return answer && trace && trace->cut() == trace::Cut::No;
}

} // namespace pal
