#include "core/protocol/channel.h"

#include "core/protocol/messages.h"

#include <unistd.h>

#include <array>

namespace pal::protocol {

bool sendAll(int socket, std::string_view message) {
    while (!message.empty()) {
        const ssize_t count = write(socket, message.data(), message.size());
        if (count <= 0) {
            return false;
        }
        message.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

std::optional<Job> receiveJob(int channel) {
    std::string message;
    for (std::array<char, 4096> piece{}; !isWhole(message);) {
        const ssize_t count = read(channel, piece.data(), piece.size());
        if (count <= 0) {
            return std::nullopt;
        }
        message.append(piece.data(), static_cast<std::size_t>(count));
    }
    return decodeJob(message);
}

} // namespace pal::protocol
