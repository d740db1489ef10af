#pragma once

#include "core/contract/contract.h"
#include "core/solve/solve.h"

namespace pal {

/// For the methods that run no program.
/// A document is the reply's last fence, or else all of it.
Execution answerInProse(const Reply& reply, int maxTokens, Format format = Format::Plain);

/// What the server is to hold a reply to. Null for nothing.
std::shared_ptr<const ReplyShape> shapeOf(const Template& source);

/// What is compared with a label: its answer, which if read from prose gets back the unit that it had there.
QString answerToGrade(const Attempt& answered);

/// What a user is shown: the response, or else the answer.
QString finalText(const Attempt& attempt);

Terms termsOf(const Problem& problem);

/// Turns an answer that breaks the terms into the outcome InvalidAnswer, and gives one that keeps them its response.
/// The attempt outlives the task. The sandbox is not touched after a stop.
QCoro::Task<> enforceContract(Attempt& attempt, Terms terms, Sandbox& sandbox, std::stop_token stop = {});

} // namespace pal
