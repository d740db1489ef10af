#include "core/protocol/control.h"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace pal::protocol {
namespace {

using Passed = std::array<int, 2>;

struct Packet {
    Command command = Command::Reap;
    iovec data{&command, sizeof command};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Passed))> control{};
    msghdr header{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

} // namespace

bool sendOrder(int socket, Command command, int channel, int board) {
    Packet packet{.command = command};
    if (command == Command::Spawn) {
        cmsghdr* rights = CMSG_FIRSTHDR(&packet.header);
        *rights = {.cmsg_len = CMSG_LEN(sizeof(Passed)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        const Passed passed{channel, board};
        std::memcpy(CMSG_DATA(rights), passed.data(), sizeof passed);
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
    Passed passed{-1, -1};
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&packet.header)) {
        std::memcpy(passed.data(), CMSG_DATA(rights), sizeof passed);
    }
    return Order{packet.command, Descriptor(passed[0]), Descriptor(passed[1])};
}

} // namespace pal::protocol
