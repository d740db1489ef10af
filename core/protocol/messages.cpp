#include "core/protocol/messages.h"

#include "core/trace/bytes.h"

#include <tuple>

namespace pal::protocol {
namespace {

using trace::ByteReader;
using trace::ByteWriter;
using trace::require;

using Length = std::uint32_t;
constexpr std::size_t maxListItems = 100'000;

template <typename T, typename Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

// clang-format off
auto fieldsOf(Is<AnswerRule> auto& it) { return std::tie(it.kind, it.name); }
auto fieldsOf(Is<Limits> auto& it) { return std::tie(it.seconds, it.memoryMb, it.traceBytes); }
auto fieldsOf(Is<Attachment> auto& it) { return std::tie(it.name, it.content); }
auto fieldsOf(Is<Artifact> auto& it) { return std::tie(it.kind, it.name, it.bytes); }
auto fieldsOf(Is<Environment> auto& it) {
    return std::tie(it.preload, it.answerRule, it.modules, it.limits, it.format, it.files, it.tools, it.isStage);
}
auto fieldsOf(Is<Probe> auto& it) { return std::tie(it.step, it.expression); }
auto fieldsOf(Is<Job> auto& it) {
    return std::tie(it.program, it.environment, it.trace, it.probe, it.syntax, it.turns);
}
auto fieldsOf(Is<ProgramError> auto& it) { return std::tie(it.type, it.message, it.line); }
auto fieldsOf(Is<Report> auto& it) {
    return std::tie(it.outcome, it.answer, it.answerSource, it.error, it.preloaded, it.syntax, it.artifacts);
}
auto fieldsOf(Is<Greeting> auto& it) { return std::tie(it.problem, it.python, it.confinement); }
// clang-format on

/// Stands in for a ByteWriter, to learn how much room it will need at most.
struct Room {
    static constexpr std::size_t maxNumberBytes = 10;
    std::size_t bytes = 0;

    void number(std::uint64_t /*value*/) { bytes += maxNumberBytes; }
    void real(double value) { bytes += sizeof value; }
    void text(std::string_view value) { bytes += maxNumberBytes + value.size(); }
};

template <typename T>
void write(auto& out, const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
        out.text(value);
    } else if constexpr (std::is_same_v<T, double>) {
        out.real(value);
    } else if constexpr (std::is_scalar_v<T>) {
        out.number(static_cast<std::uint64_t>(value));
    } else if constexpr (requires { value.has_value(); }) {
        write(out, value.has_value());
        if (value) {
            write(out, *value);
        }
    } else if constexpr (std::ranges::range<T>) {
        write(out, value.size());
        for (const auto& item : value) {
            write(out, item);
        }
    } else {
        std::apply([&](const auto&... fields) { (write(out, fields), ...); }, fieldsOf(value));
    }
}

template <typename T>
void read(ByteReader& in, T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
        value = in.text();
    } else if constexpr (std::is_same_v<T, double>) {
        value = in.real();
    } else if constexpr (std::is_scalar_v<T>) {
        const std::uint64_t number = in.number();
        value = static_cast<T>(number);
        require(static_cast<std::uint64_t>(value) == number);
    } else if constexpr (requires { value.has_value(); }) {
        if (in.below(2) != 0) {
            read(in, value.emplace());
        }
    } else if constexpr (std::ranges::range<T>) {
        value.resize(in.below(maxListItems + 1));
        for (auto& item : value) {
            read(in, item);
        }
    } else {
        std::apply([&](auto&... fields) { (read(in, fields), ...); }, fieldsOf(value));
    }
}

std::string toMessage(const auto& value) {
    Room room;
    write(room, value);
    std::string message(sizeof(Length) + room.bytes, '\0');
    ByteWriter out(std::span<char>(message).subspan(sizeof(Length)));
    write(out, value);
    message.resize(sizeof(Length) + out.size());
    const auto length = static_cast<Length>(message.size());
    std::memcpy(message.data(), &length, sizeof length);
    return message;
}

template <typename T>
std::optional<T> fromMessage(std::string_view message, T value = {}) {
    try {
        require(isWhole(message));
        ByteReader in(message, sizeof(Length));
        read(in, value);
        require(in.atEnd());
        return value;
    } catch (const trace::Malformed&) {
        return std::nullopt;
    }
}

bool isPlausible(const Report& report) {
    constexpr std::size_t maxTextBytes = 8 * maxMessageCharacters;
    const bool ok = report.outcome == Outcome::Ok;
    return report.outcome <= Outcome::NoAnswer && report.answer.has_value() == ok && report.error.has_value() != ok &&
           report.answerSource.size() <= maxTextBytes && report.syntax.size() <= maxSyntaxBytes &&
           arePlausible(report.artifacts) && (!report.answer || report.answer->size() <= maxAnswerBytes) &&
           (!report.error ||
            (report.error->line >= 0 && report.error->type.size() + report.error->message.size() <= maxTextBytes));
}

} // namespace

std::string encode(const Job& job) {
    return toMessage(job);
}

std::string encode(const Report& report) {
    return toMessage(report);
}

std::string encode(const Greeting& greeting) {
    return toMessage(greeting);
}

bool isWhole(std::string_view received) {
    Length length = 0;
    return received.copy(reinterpret_cast<char*>(&length), sizeof length) == sizeof length && received.size() >= length;
}

std::optional<Job> decodeJob(std::string_view message) {
    // Spares each child from making the default list, only to replace it.
    return fromMessage(message, Job{.environment = {.modules = {}}});
}

std::optional<Report> decodeReport(std::string_view message) {
    auto report = fromMessage<Report>(message);
    return report && isPlausible(*report) ? std::move(report) : std::nullopt;
}

std::optional<Greeting> decodeGreeting(std::string_view message) {
    return fromMessage<Greeting>(message);
}

} // namespace pal::protocol
