#include "core/sandbox/execution.h"

#include "core/trace/language.h"

namespace pal {

bool Execution::answerIsTraced() const {
    return answer && trace && trace->cut() == trace::Cut::No && isPython(*trace);
}

} // namespace pal
