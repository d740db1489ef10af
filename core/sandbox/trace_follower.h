#pragma once

#include "core/sandbox/board_reader.h"
#include "core/trace/trace.h"

#include <future>
#include <stop_token>

namespace pal {

/// Copies and indexes a trace while it is being recorded, on a thread of its own, so that little is left for the end.
class TraceFollower {
public:
    /// `board` must outlast it.
    TraceFollower(const BoardReader& board, std::string program, std::stop_token stop);

    /// For when the program has ended. Waits for the last steps.
    std::shared_ptr<const trace::Trace> finish();

private:
    std::future<std::shared_ptr<const trace::Trace>> m_trace;
    std::promise<void> m_ended; ///< Destroyed first, which lets the thread end.
};

} // namespace pal
