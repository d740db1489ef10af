#pragma once

#include "core/protocol/job.h"
#include "core/runner/shell/scratch.h"
#include "core/runner/shell/script_lines.h"

#include <optional>

// How bash is started, and what it tells of its progress.
namespace pal::runner {

/// As bash names them in its messages.
constexpr std::string_view scriptName = "../script";
constexpr std::string_view preloadName = "../preload";

constexpr std::uintmax_t maxDiskBytes = 256 << 20;

/// Bash sends one at the start, before each command and at the end, and then waits for a reply.
struct Mark {
    int line = 0; ///< 0 at the start and the end.
    int status = 0;
    std::size_t depth = 0;
    std::string function;
    std::string command;
    // As `declare -p` lists them. Empty unless the job is traced.
    std::string locals;
    std::string variables;

    static constexpr std::string_view goOn = "1\n";
    static constexpr std::string_view sendNoMore = "0\n";
};

/// Takes the first mark off what has been received, if it is whole.
std::optional<Mark> takeMark(std::string& received);

/// The path of each text tool that is installed, bash first. Throws if that is not.
const std::vector<std::string>& toolPaths();

/// Puts the script, the tools, and the commands that run the one with the other into the folder.
void furnish(const Scratch& scratch, const Job& job, const ScriptLines& lines);

struct Streams {
    int output;
    int errorOutput;
    int marks;
    int replies;
};

/// Confines this process, and replaces it with bash.
void becomeBash(const Scratch& scratch, const Limits& limits, const Streams& streams);

} // namespace pal::runner
