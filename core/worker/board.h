#pragma once

#include "core/protocol/board.h"

#include <span>
#include <string_view>

namespace pal::worker {

/// A child's view of the memory that it shares with the host.
class Board {
public:
    explicit Board(char* memory) : m_memory(memory) {}

    [[nodiscard]] protocol::BoardHeader& header() const { return *reinterpret_cast<protocol::BoardHeader*>(m_memory); }
    [[nodiscard]] std::span<char> trace() const { return {m_memory + protocol::traceOffset, maxTraceBytes}; }
    [[nodiscard]] std::string_view output() const { return {m_memory + protocol::outputOffset, header().outputBytes}; }

    /// These keep what fits, and return whether all did.
    [[nodiscard]] bool print(std::string_view text) const {
        return append(text, protocol::outputOffset, maxOutputBytes, header().outputBytes);
    }
    [[nodiscard]] bool printError(std::string_view text) const {
        return append(text, protocol::errorOutputOffset, maxErrorOutputBytes, header().errorOutputBytes);
    }

private:
    bool append(std::string_view text, std::size_t offset, std::size_t capacity, std::uint64_t& used) const {
        const std::size_t copied = text.copy(m_memory + offset + used, capacity - used);
        used += copied;
        return copied == text.size();
    }

    char* m_memory;
};

} // namespace pal::worker
