#pragma once

#include "core/protocol/job.h"
#include "core/trace/format.h"

// The board is memory that a child shares with the host. What a program printed and its trace go there at once,
// so they outlast a child that is killed.
namespace pal::protocol {

struct BoardHeader {
    std::uint64_t outputBytes;
    std::uint64_t errorOutputBytes;
    std::uint64_t traceBytes;
    /// Time spent recording does not count against a program, up to recordingShare of its limit.
    std::uint64_t recordingMicroseconds;
    std::uint32_t interruptedLine;
    trace::Cut cut;
};

constexpr double recordingShare = 0.5;

constexpr std::size_t outputOffset = 64;
constexpr std::size_t errorOutputOffset = outputOffset + maxOutputBytes;
constexpr std::size_t traceOffset = errorOutputOffset + maxErrorOutputBytes;
constexpr std::size_t boardBytes = traceOffset + maxTraceBytes;
static_assert(sizeof(BoardHeader) <= outputOffset);

} // namespace pal::protocol
