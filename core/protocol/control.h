#pragma once

#include "core/protocol/descriptor.h"

#include <optional>

// The host's commands to a warm parent, which has at most one child at a time.
namespace pal::protocol {

/// Where a worker finds its control socket.
constexpr int controlDescriptor = 3;

enum class Command : char {
    Spawn,     ///< End the present child, and fork one with this channel and board.
    Interrupt, ///< Have the child note its line and leave.
    Reap,      ///< End the child, and reply with its wait status.
};

struct Order {
    Command command = Command::Reap;
    Descriptor channel;
    Descriptor board;
    Descriptor fetchLine; ///< Only while a host is granted.
};

bool sendOrder(int socket, Command command, int channel = -1, int board = -1, int fetchLine = -1);
/// Nothing once the host has gone.
std::optional<Order> receiveOrder(int socket);

} // namespace pal::protocol
