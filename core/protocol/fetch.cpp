#include "core/protocol/fetch.h"

#include <unistd.h>

#include <array>
#include <cerrno>

namespace pal::protocol {
namespace {

/// The ending, and the number of bytes.
using Head = std::array<std::uint32_t, 2>;

template <typename Byte>
bool transferAll(auto transfer, int line, Byte* bytes, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = TEMP_FAILURE_RETRY(transfer(line, bytes + done, size - done));
        if (count <= 0) {
            return false;
        }
        done += static_cast<std::size_t>(count);
    }
    return true;
}

} // namespace

bool writeFetchMessage(int line, const FetchMessage& message) {
    const Head head{static_cast<std::uint32_t>(message.ending), static_cast<std::uint32_t>(message.bytes.size())};
    return transferAll(write, line, reinterpret_cast<const char*>(head.data()), sizeof head) &&
           transferAll(write, line, message.bytes.data(), message.bytes.size());
}

std::optional<FetchMessage> readFetchMessage(int line, std::size_t mostBytes) {
    Head head{};
    if (!transferAll(read, line, reinterpret_cast<char*>(head.data()), sizeof head) || head[1] > mostBytes) {
        return std::nullopt;
    }
    FetchMessage message{static_cast<FetchEnding>(head[0]), std::string(head[1], '\0')};
    if (!transferAll(read, line, message.bytes.data(), message.bytes.size())) {
        return std::nullopt;
    }
    return message;
}

} // namespace pal::protocol
