#pragma once

#include "core/protocol/descriptor.h"
#include "core/protocol/policy.h"

#include <string>
#include <vector>

// Starting a pal-worker. None of this needs Qt.
namespace pal {

struct Launch {
    pid_t pid = 0;
    Descriptor control{-1};
    int error = 0; ///< An errno.
};

/// Starts a worker with only the policy's variables, no terminal, and no descriptor but its control socket.
Launch launchWorker(const std::string& program, const Policy& policy);

/// Starts the worker beside this program now, and leaves it to the program that this process becomes by exec.
void launchWorkerEarly();
/// Takes that worker, if there is one, for the first `launchWorker` that asks for one like it. Call it once, before
/// there are other threads.
void adoptEarlyWorker();

/// The path of a program that is installed beside this one.
std::string siblingProgram(const char* name);

std::pair<Descriptor, Descriptor> socketPair(int type);

} // namespace pal
