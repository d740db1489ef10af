#pragma once

#include "core/protocol/artifacts.h"

// A job goes from the host straight to the child that will run it, and a report comes back the same way.
// Each is its length and then its fields in order, written as in a trace.
namespace pal::protocol {

/// A worker's first words: what it is, or why it cannot confine programs.
struct Greeting {
    std::string problem;
    std::string python;
    std::string confinement;
};

constexpr std::size_t maxReportBytes =
    maxAnswerBytes + maxPassedTableBytes + 2 * maxArtifactsOfAKind * maxArtifactBytes + (1 << 20);
constexpr std::size_t maxMessageCharacters = 2000;

std::string encode(const Job& job);
std::string encode(const Report& report);
std::string encode(const Greeting& greeting);

/// Whether as many bytes have come as the message says that it has.
bool isWhole(std::string_view received);

/// These give nothing for bytes of any other shape or size.
std::optional<Job> decodeJob(std::string_view message);
std::optional<Report> decodeReport(std::string_view message);
std::optional<Greeting> decodeGreeting(std::string_view message);

} // namespace pal::protocol
