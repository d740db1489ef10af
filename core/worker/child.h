#pragma once

#include "core/protocol/descriptor.h"
#include "core/worker/confine/confinement.h"

namespace pal::worker {

/// In the parent: sets up, once, what every child inherits.
void prepareChildren();

/// The whole life of a child: waits for one job, runs it, reports and exits. After a turn, it waits for the next.
[[noreturn]] void runChild(const Confinement& confinement, Descriptor channel, Descriptor board);

/// Frees the memory that was held back from the program. For when it has ended.
void releaseCushion();

/// Sends the child's report and exits, whatever the program is in the middle of.
[[noreturn]] void leaveWith(const Report& report);

} // namespace pal::worker
