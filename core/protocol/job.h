#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pal {

class Notebook;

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
    std::string name; ///< With Auto: the template's outputs, if it has any, parted by commas.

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

enum class Language : std::uint8_t { Python, Sql, Bash };

/// How a program's value becomes the answer's text. Plain is Python's str().
enum class Format : std::uint8_t { Plain, Json, Xml, Yaml, Csv };

/// A file that a program finds, read-only, in its own folder.
struct Attachment {
    std::string name;
    std::optional<std::string> content; ///< Without it, the user must have attached a file of that name.
};

/// What a program made besides its answer.
struct Artifact {
    enum class Kind : std::uint8_t { Figure, Table };
    Kind kind = Kind::Table;
    std::string name;
    std::string bytes; ///< PNG, or CSV.
};

/// How a template wants its programs run.
struct Environment {
    std::string preload; ///< Python that runs first, in the program's namespace.
    AnswerRule answerRule;
    /// What a program may import. The kernel confines it all the same; "*" allows any.
    std::vector<std::string> modules = defaultModules();
    Limits limits;
    Language language = Language::Python;
    Format format = Format::Plain;
    std::vector<Attachment> files;
    std::string tools; ///< Python that runs after the preload, and whose functions the model is told of.
    /// In a chain, a data frame that is the answer comes back whole, and a figure will do for an answer.
    bool isStage = false;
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
    bool syntax = false;              ///< Report the syntax tree with an answer, which costs far less than a trace.
    std::vector<std::string> earlier; ///< The programs of earlier turns, whose state this one starts from.
    /// Above 0, the program is one of at most so many turns: it needs no answer, and its last value is printed.
    int turns = 0;
    std::shared_ptr<Notebook> notebook; ///< Keeps the process for the next turn. It stays on the host.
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
    std::vector<Artifact> artifacts;
};

} // namespace pal
