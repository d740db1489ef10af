#pragma once

#include "core/answer/answer_type.h"
#include "core/solve/solution.h"

namespace pal {

/// For the methods that run no program.
Execution answerInProse(const Reply& reply, int maxTokens);

/// What is compared with a label: its answer, which if read from prose gets back the unit that it had there.
QString answerToGrade(const Attempt& answered);

/// Turns an answer of another type into the outcome InvalidAnswer.
void requireType(Execution& execution, AnswerType type);

} // namespace pal
