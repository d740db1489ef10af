#include "core/protocol/control.h"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace pal::protocol {
namespace {

using Passed = std::array<int, 3>;

struct Packet {
    Command command = Command::Reap;
    iovec data{&command, sizeof command};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Passed))> control{};
    msghdr header{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

} // namespace

bool sendOrder(int socket, Command command, int channel, int board, int fetchLine) {
    Packet packet{.command = command};
    if (command == Command::Spawn) {
        const std::size_t bytes = sizeof(Passed) - (fetchLine < 0 ? sizeof fetchLine : 0);
        packet.header.msg_controllen = CMSG_SPACE(bytes);
        cmsghdr* rights = CMSG_FIRSTHDR(&packet.header);
        *rights = {.cmsg_len = CMSG_LEN(bytes), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        const Passed passed{channel, board, fetchLine};
        std::memcpy(CMSG_DATA(rights), passed.data(), bytes);
    } else {
        packet.header.msg_controllen = 0;
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &packet.header, MSG_NOSIGNAL)) > 0;
}

std::optional<Order> receiveOrder(int socket) {
    Packet packet;
    if (TEMP_FAILURE_RETRY(recvmsg(socket, &packet.header, 0)) <= 0) {
        return std::nullopt;
    }
    Passed passed{-1, -1, -1};
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&packet.header)) {
        std::memcpy(passed.data(), CMSG_DATA(rights), rights->cmsg_len - CMSG_LEN(0));
    }
    return Order{packet.command, Descriptor(passed[0]), Descriptor(passed[1]), Descriptor(passed[2])};
}

} // namespace pal::protocol
