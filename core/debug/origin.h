#pragma once

#include "core/trace/trace.h"

#include <stop_token>

namespace pal::debug {

/// The lines, in order, whose values or decisions reached the answer in this run. It reads the whole trace.
/// `answerSource` is the rule that gave the answer: "var:NAME", "call:NAME", "stdout" or "last".
std::vector<int> linesFeedingAnswer(const trace::Trace& trace, std::string_view answerSource, std::string_view output,
                                    const std::stop_token& stop = {});

} // namespace pal::debug
