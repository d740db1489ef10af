#include "core/runner/serving.h"

#include "core/protocol/channel.h"
#include "core/protocol/control.h"
#include "core/protocol/messages.h"
#include "core/worker/confine/kernel_call.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cstdio>

namespace pal::runner {
namespace {

using protocol::Command;
using protocol::controlDescriptor;
using protocol::receiveJob;
using protocol::sendAll;

[[noreturn]] void runChild(const Service& service, const protocol::Order& order) {
    try {
        close(controlDescriptor);
        service.enterChild();
        void* memory = mmap(nullptr, protocol::boardBytes, PROT_READ | PROT_WRITE, MAP_SHARED, order.board.get(), 0);
        worker::checked(memory == MAP_FAILED ? -1 : 0, "mmap");
        if (const auto job = receiveJob(order.channel.get())) {
            Report report = service.run(*job, worker::Board(static_cast<char*>(memory)));
            if (report.error) {
                report.error->message = report.error->message.substr(0, protocol::maxMessageCharacters);
            }
            sendAll(order.channel.get(), protocol::encode(report));
        }
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

int endChild(pid_t child, int signal) {
    int status = 0;
    if (child > 0) {
        kill(child, signal);
        waitpid(child, &status, 0);
    }
    return status;
}

void forkChildren(const Service& service) {
    pid_t child = 0;
    while (const auto order = protocol::receiveOrder(controlDescriptor)) {
        if (order->command == Command::Spawn) {
            const pid_t earlier = std::exchange(child, fork());
            if (child == 0) {
                runChild(service, *order);
            }
            endChild(earlier, service.endSignal);
        } else if (order->command == Command::Reap) {
            sendAll(controlDescriptor, std::to_string(endChild(std::exchange(child, 0), service.endSignal)));
        } else if (child > 0) {
            kill(child, SIGTERM);
        }
    }
    endChild(child, service.endSignal);
}

} // namespace

Failure outOfMemory(const Limits& limits) {
    return {Outcome::Memory,
            {"MemoryError", "The program needs more than " + std::to_string(limits.memoryMb) + " MB of memory."}};
}

Failure badAttachment(const std::string& name, const std::string& cause) {
    return {Outcome::RuntimeError, {"AttachmentError", "Cannot use the attached file " + name + ": " + cause}};
}

void print(const worker::Board& board, std::string_view text) {
    if (!board.print(text)) {
        throw Failure{
            Outcome::Memory,
            {"OutputLimit", "The program printed more than " + std::to_string(maxOutputBytes >> 20) + " MB."}};
    }
}

int serve(const Service& service) {
    int type = 0;
    socklen_t size = sizeof type;
    if (getsockopt(controlDescriptor, SOL_SOCKET, SO_TYPE, &type, &size) != 0) {
        std::fputs("This is started by PAL Workbench. To run a program, use: palwb exec -t TEMPLATE FILE\n", stderr);
        return 2;
    }
    protocol::Greeting greeting;
    try {
        greeting.confinement = service.prepare();
    } catch (const std::exception& error) {
        greeting.problem = error.what();
    }
    if (!sendAll(controlDescriptor, encode(greeting)) || !greeting.problem.empty()) {
        return 1;
    }
    forkChildren(service);
    return 0;
}

} // namespace pal::runner
