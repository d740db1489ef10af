#include "core/worker/server.h"

#include "core/protocol/control.h"
#include "core/protocol/messages.h"
#include "core/worker/child.h"
#include "core/worker/huge_code.h"
#include "core/worker/interpreter.h"
#include "core/worker/program.h"

#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <optional>

namespace pal::worker {
namespace {

using protocol::Command;
using protocol::controlDescriptor;

bool tellHost(std::string_view message) {
    return write(controlDescriptor, message.data(), message.size()) >= 0;
}

int endChild(pid_t& child) {
    int status = 0;
    if (child > 0) {
        kill(child, SIGKILL);
        waitpid(std::exchange(child, 0), &status, 0);
    }
    return status;
}

/// What makes children quicker costs time itself, so each step waits until it is likely to pay.
void prepareForFork(std::uint64_t forksSoFar, Confinement& confinement) {
    constexpr int forksForOneProgram = 2; // Its child, and the spare.
    constexpr int manyForks = 32;
    if (forksSoFar == forksForOneProgram) {
        warmCompiler();
    }
    if (forksSoFar == 0 || forksSoFar == forksForOneProgram) {
        freezeObjects();
        confinement.measureParent();
    }
    if (forksSoFar == manyForks) {
        moveCodeToHugePages();
    }
}

void forkChildren(Confinement& confinement) {
    pid_t child = 0;
    std::uint64_t forks = 0;
    while (auto order = protocol::receiveOrder(controlDescriptor)) {
        switch (order->command) {
        case Command::Spawn: {
            prepareForFork(forks++, confinement);
            pid_t earlier = child;
            // With one thread there are no locks to renew, and Python's fork hooks would undo the seeding.
            child = _Fork();
            if (child == 0) {
                close(controlDescriptor);
                runChild(confinement, std::move(order->channel), std::move(order->board));
            }
            // Only now, so that the next child need not wait while this one's memory is freed.
            endChild(earlier);
            break;
        }
        case Command::Interrupt:
            if (child > 0) {
                kill(child, SIGTERM);
            }
            break;
        case Command::Reap:
            tellHost(std::to_string(endChild(child)));
            break;
        }
    }
    endChild(child);
}

} // namespace

int serve(const std::vector<std::string>& libraries) {
    int type = 0;
    socklen_t size = sizeof type;
    if (getsockopt(controlDescriptor, SOL_SOCKET, SO_TYPE, &type, &size) != 0) {
        std::fputs("pal-worker is started by PAL Workbench. To run a program, use: palwb exec FILE\n", stderr);
        return 2;
    }
    std::optional<Confinement> confinement;
    try {
        confinement.emplace(startInterpreter());
        prepareChildren();
        warmInterpreter(libraries);
    } catch (const std::exception& error) {
        tellHost(encode(protocol::Greeting{.problem = error.what()}));
        return 1;
    }
    if (tellHost(encode(protocol::Greeting{.python = pythonVersion(), .confinement = confinement->description()}))) {
        forkChildren(*confinement);
    }
    return 0;
}

} // namespace pal::worker
