#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pal {

enum class Outcome : std::uint8_t {
    // A worker can report these.
    Ok,
    SyntaxError,
    RuntimeError,
    Memory,
    Denied,
    NoAnswer,
    // Only the host knows these.
    Timeout,
    Crashed,
    NoProgram,
    InvalidAnswer,
    Truncated,
    ModelError,
    Cancelled,
};

/// As spelled in JSON: "ok", "syntax_error", ...
const char* outcomeName(Outcome outcome);

struct AnswerRule {
    enum class Kind : std::uint8_t { Auto, Variable, Call, Stdout, Last };
    Kind kind = Kind::Auto;
    std::string name;

    /// Reads "auto", "var:NAME", "call:NAME", "stdout" or "last".
    static std::optional<AnswerRule> parse(std::string_view text);
    static constexpr const char* spellings = "auto, var:NAME, call:NAME, stdout or last";
};

constexpr std::size_t maxProgramBytes = 1 << 20;
constexpr std::size_t maxOutputBytes = 16 << 20;
constexpr std::size_t maxErrorOutputBytes = 1 << 20;
constexpr std::size_t maxAnswerBytes = 16 << 20;
constexpr std::size_t maxSyntaxBytes = 512 << 10;
constexpr std::size_t maxTraceBytes = 128 << 20;

struct Limits {
    double seconds = 10;
    int memoryMb = 512;
    std::size_t traceBytes = maxTraceBytes;

    static constexpr double minSeconds = 0.01;
    static constexpr double maxSeconds = 86400;
    static constexpr int minMemoryMb = 16;
    static constexpr int maxMemoryMb = 1 << 20;
};

/// The standard library's computing modules, dateutil, numpy, pandas and sympy.
const std::vector<std::string>& defaultModules();

/// How a template wants its programs run.
struct Environment {
    std::string preload; ///< Python that runs first, in the program's namespace.
    AnswerRule answerRule;
    /// What a program may import. The kernel confines it all the same; "*" allows any.
    std::vector<std::string> modules = defaultModules();
    Limits limits;
};

/// Ends a traced run just after a step, with an expression's repr there as the answer.
struct Probe {
    std::size_t step = 0;
    std::string expression;
};

struct Job {
    std::string program;
    Environment environment;
    bool trace = false;
    std::optional<Probe> probe;
    bool syntax = false; ///< Report the syntax tree with an answer, which costs far less than a trace.
};

struct ProgramError {
    std::string type;
    std::string message;
    int line = 0; ///< 0 when no line is to blame.
};

/// How a run ended, in the worker's words.
struct Report {
    Outcome outcome = Outcome::Ok;
    std::optional<std::string> answer;
    std::string answerSource; ///< "var:NAME", "call:NAME", "stdout" or "last".
    std::optional<ProgramError> error;
    std::vector<std::string> preloaded;
    std::string syntax; ///< As a trace starts. Empty unless it was asked for and fits.
};

} // namespace pal
