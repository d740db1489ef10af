#pragma once

#include "core/protocol/board.h"
#include "core/protocol/descriptor.h"
#include "core/sandbox/execution.h"

namespace pal {

/// The host's side of the memory that it shares with one child. It copies before it reads, and trusts no size.
class BoardReader {
public:
    /// Check `descriptor()`: the system may refuse.
    BoardReader();

    [[nodiscard]] int descriptor() const { return m_file.get(); }
    [[nodiscard]] protocol::BoardHeader header() const;

    /// For the next turn of a child that is waiting.
    void clear() const;

    /// Adds what the program printed.
    void collectOutput(Execution& execution) const;
    /// Extends `bytes`, the trace so far, to `size`.
    void takeTrace(std::string& bytes, std::size_t size) const;

private:
    [[nodiscard]] QByteArray copy(std::size_t offset, std::size_t size) const;

    Descriptor m_file;
};

} // namespace pal
