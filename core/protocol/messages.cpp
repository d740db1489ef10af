#include "core/protocol/messages.h"

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace nlohmann {

template <typename T>
struct adl_serializer<std::optional<T>> {
    static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<T>& value) {
        value = in.is_null() ? std::nullopt : std::optional<T>(in.get<T>());
    }
};

} // namespace nlohmann

namespace pal {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AnswerRule, kind, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Limits, seconds, memoryMb, traceBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Environment, preload, answerRule, modules, limits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Probe, step, expression)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, program, environment, trace, probe)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgramError, type, message, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, outcome, answer, answerSource, error, preloaded)

namespace protocol {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Greeting, problem, python, confinement)

namespace {

using nlohmann::json;

std::string toLine(const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

template <typename T>
std::optional<T> fromLine(std::string_view line) {
    constexpr int maxValues = 100'000;
    constexpr int maxNesting = 4;
    int values = 0;
    const auto bound = [&](int depth, json::parse_event_t, json& value) {
        // Only a job has fractions. Reading a huge one as an integer would be undefined.
        if (depth > maxNesting || ++values > maxValues || (value.is_number_float() && !std::is_same_v<T, Job>)) {
            throw std::out_of_range("not a message");
        }
        return true;
    };
    try {
        return json::parse(line, bound).template get<T>();
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

bool isPlausible(const Report& report) {
    constexpr std::size_t maxTextBytes = 8 * maxMessageCharacters;
    const bool ok = report.outcome == Outcome::Ok;
    return report.outcome <= Outcome::NoAnswer && report.answer.has_value() == ok && report.error.has_value() != ok &&
           report.answerSource.size() <= maxTextBytes && (!report.answer || report.answer->size() <= maxAnswerBytes) &&
           (!report.error ||
            (report.error->line >= 0 && report.error->type.size() + report.error->message.size() <= maxTextBytes));
}

} // namespace

std::string encode(const Job& job) {
    return toLine(job);
}

std::string encode(const Report& report) {
    return toLine(report);
}

std::string encode(const Greeting& greeting) {
    return toLine(greeting);
}

std::optional<Job> decodeJob(std::string_view line) {
    return fromLine<Job>(line);
}

std::optional<Report> decodeReport(std::string_view line) {
    auto report = fromLine<Report>(line);
    return report && isPlausible(*report) ? std::move(report) : std::nullopt;
}

std::optional<Greeting> decodeGreeting(std::string_view line) {
    return fromLine<Greeting>(line);
}

} // namespace protocol
} // namespace pal
