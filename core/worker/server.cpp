#include "core/worker/server.h"

#include "core/protocol/control.h"
#include "core/protocol/messages.h"
#include "core/protocol/policy.h"
#include "core/worker/child.h"
#include "core/worker/given.h"
#include "core/worker/huge_code.h"
#include "core/worker/interpreter.h"
#include "core/worker/program.h"
#include "core/worker/surroundings.h"

#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>

namespace pal::worker {
namespace {

using protocol::Command;
using protocol::controlDescriptor;

bool tellHost(std::string_view message) {
    return write(controlDescriptor, message.data(), message.size()) >= 0;
}

Policy policyIn(const std::vector<std::string>& arguments) {
    Policy policy;
    for (const std::string& argument : arguments) {
        if (argument.starts_with(Policy::readOption)) {
            policy.readable.push_back(argument.substr(Policy::readOption.size()));
        } else if (argument.starts_with(Policy::packagesOption)) {
            policy.packages = argument.substr(Policy::packagesOption.size());
        } else {
            policy.libraries.push_back(argument);
        }
    }
    return policy;
}

/// Leaves only the granted variables, under their own names.
void unwrapVariables() {
    std::vector<std::string> granted;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (const std::string_view text = *variable; text.starts_with(Policy::variablePrefix)) {
            granted.emplace_back(text.substr(Policy::variablePrefix.size()));
        }
    }
    clearenv();
    for (const std::string& variable : granted) {
        const std::size_t equals = variable.find('=');
        setenv(variable.substr(0, equals).c_str(), variable.substr(equals + 1).c_str(), 1);
    }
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
                useFetchLine(std::move(order->fetchLine));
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

int serve(const std::vector<std::string>& arguments) {
    int type = 0;
    socklen_t size = sizeof type;
    if (getsockopt(controlDescriptor, SOL_SOCKET, SO_TYPE, &type, &size) != 0) {
        std::fputs("pal-worker is started by PAL Workbench. To run a program, use: palwb exec FILE\n", stderr);
        return 2;
    }
    std::optional<Confinement> confinement;
    try {
        const Policy policy = policyIn(arguments);
        unwrapVariables();
        std::vector<std::string> readable = startInterpreter(policy.packages);
        readable.insert(readable.end(), policy.readable.begin(), policy.readable.end());
        confinement.emplace(readable);
        prepareChildren();
        if (!policy.readable.empty()) {
            allowOpen();
        }
        warmInterpreter(policy.libraries);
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
