#pragma once

#include "core/protocol/job.h"

// A job goes from the host straight to the child that will run it, and a report comes back the same way.
// Each is one line of JSON.
namespace pal::protocol {

/// A worker's first words: what it is, or why it cannot confine programs.
struct Greeting {
    std::string problem;
    std::string python;
    std::string confinement;
};

/// JSON may spell one byte of an answer with six.
constexpr std::size_t maxReportBytes = 6 * maxAnswerBytes + (1 << 20);
constexpr std::size_t maxMessageCharacters = 2000;

std::string encode(const Job& job);
std::string encode(const Report& report);
std::string encode(const Greeting& greeting);

/// These give nothing for text of any other shape or size.
std::optional<Job> decodeJob(std::string_view line);
std::optional<Report> decodeReport(std::string_view line);
std::optional<Greeting> decodeGreeting(std::string_view line);

} // namespace pal::protocol
