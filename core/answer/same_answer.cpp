#include "core/answer/same_answer.h"

#include "core/answer/match.h"

namespace pal {

bool sameAnswer(const QString& a, const QString& b) {
    return a == b || answer::match(a, b).same || answer::match(b, a).same;
}

} // namespace pal
