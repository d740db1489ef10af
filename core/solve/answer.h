#pragma once

#include "core/contract/contract.h"
#include "core/solve/solve.h"

namespace pal {

/// For the methods that run no program.
Execution answerInProse(const Reply& reply, int maxTokens);

/// What is compared with a label: its answer, which if read from prose gets back the unit that it had there.
QString answerToGrade(const Attempt& answered);

Terms termsOf(const Problem& problem);

/// Turns an answer that breaks the terms into the outcome InvalidAnswer, and gives one that keeps them its response.
/// The attempt outlives the task. The sandbox is not touched after a stop.
QCoro::Task<> enforceContract(Attempt& attempt, Terms terms, Sandbox& sandbox, std::stop_token stop = {});

} // namespace pal
