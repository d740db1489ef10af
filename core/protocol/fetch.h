#pragma once

#include <cstdint>
#include <optional>
#include <string>

// A child's fetch line, which it has only while a host is granted. It sends an address, and waits for the reply.
namespace pal::protocol {

constexpr std::size_t maxAddressBytes = 8192;

enum class FetchEnding : std::uint8_t { Body, Refused, Failed };

struct FetchMessage {
    FetchEnding ending = FetchEnding::Body;
    std::string bytes;
};

bool writeFetchMessage(int line, const FetchMessage& message);
/// Nothing if the line closes first, or the message is longer than `mostBytes`.
std::optional<FetchMessage> readFetchMessage(int line, std::size_t mostBytes);

} // namespace pal::protocol
