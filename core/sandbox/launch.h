#pragma once

#include "core/protocol/descriptor.h"

#include <string>
#include <vector>

// Starting a pal-worker. None of this needs Qt, or any library's initialiser, to have run.
namespace pal {

struct Launch {
    pid_t pid = 0;
    Descriptor control{-1};
    int error = 0; ///< An errno.
};

/// Starts a worker with no environment, no terminal, and no descriptor but its control socket.
Launch launchWorker(const std::string& program, const std::vector<std::string>& libraries);

/// Starts the worker beside this program now, for the first `launchWorker` that asks for one like it. Python is then
/// starting while this program does. Call it once, before there are other threads.
void launchWorkerEarly();

std::pair<Descriptor, Descriptor> socketPair(int type);

} // namespace pal
