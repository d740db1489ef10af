#pragma once

#include "core/protocol/job.h"

// A worker's blocking reads and writes.
namespace pal::protocol {

/// False if the other end has gone.
bool sendAll(int socket, std::string_view message);
/// Nothing if the host has gone, or sent something else.
std::optional<Job> receiveJob(int channel);

} // namespace pal::protocol
