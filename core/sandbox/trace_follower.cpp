#include "core/sandbox/trace_follower.h"

#include <sys/mman.h>

#include <atomic>

namespace pal {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// How far the steps on a board are whole. It is mapped, as a copy could catch the number half written.
class WrittenMark {
public:
    explicit WrittenMark(const BoardReader& board)
        : m_header(mmap(nullptr, sizeof(protocol::BoardHeader), PROT_READ, MAP_SHARED, board.descriptor(), 0)) {}
    WrittenMark(const WrittenMark&) = delete;
    ~WrittenMark() {
        if (m_header != MAP_FAILED) {
            munmap(m_header, sizeof(protocol::BoardHeader));
        }
    }

    [[nodiscard]] std::uint64_t bytes() const {
        return m_header == MAP_FAILED
                   ? 0
                   : std::atomic_ref(static_cast<protocol::BoardHeader*>(m_header)->traceBytes).load();
    }

private:
    void* m_header;
};

std::shared_ptr<const trace::Trace> follow(const BoardReader& board, const std::string& program,
                                           const std::future<void>& ended, const std::stop_token& stop) {
    const WrittenMark written(board);
    auto pause = 2ms;
    const trace::Trace::Feed feed = [&](std::string& bytes) {
        constexpr auto longestPause = 50ms;
        const bool isLast = ended.wait_for(pause) == std::future_status::ready;
        const std::size_t size =
            std::min<std::size_t>(isLast ? board.header().traceBytes : written.bytes(), maxTraceBytes);
        pause = size > bytes.size() ? 2ms : std::min(2 * pause, longestPause);
        if (bytes.empty() && size != 0) {
            // Only the part that is used takes memory.
            bytes.reserve(isLast ? size : maxTraceBytes);
        }
        board.takeTrace(bytes, size);
        return isLast ? std::optional(std::min(board.header().cut, trace::Cut::Damaged)) : std::nullopt;
    };
    // A forged trace could be slow to index. A stopped run still gets the steps that can be had at once.
    std::optional<Clock::time_point> endedAt;
    const auto giveUp = [&] {
        if (!endedAt && ended.wait_for(0s) == std::future_status::ready) {
            endedAt = Clock::now();
        }
        return endedAt && Clock::now() - *endedAt > (stop.stop_requested() ? 50ms : 20'000ms);
    };
    return std::make_shared<trace::Trace>(program, feed, giveUp);
}

} // namespace

TraceFollower::TraceFollower(const BoardReader& board, std::string program, std::stop_token stop) {
    m_trace = std::async(std::launch::async, follow, std::cref(board), std::move(program), m_ended.get_future(),
                         std::move(stop));
}

std::shared_ptr<const trace::Trace> TraceFollower::finish() {
    m_ended.set_value();
    return m_trace.get();
}

} // namespace pal
