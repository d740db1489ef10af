#include "core/runner/shell/driver.h"

#include "core/worker/confine/confinement.h"
#include "core/worker/confine/kernel_call.h"

#include <array>
#include <csignal>
#include <sstream>

namespace pal::runner {
namespace {

using worker::checked;

constexpr const char* toolNames =
    "bash [ awk base64 basename bc cat cksum cmp column comm cp csplit cut date diff dirname du echo egrep env expand "
    "expr factor false fgrep find fmt fold gawk grep gunzip gzip head iconv join jq ls md5sum mkdir mktemp mv nl "
    "numfmt "
    "od paste printf readlink realpath rev rm rmdir sed seq sh sha1sum sha256sum shuf sleep sort split stat tac tail "
    "tee test timeout touch tr true tsort unexpand uniq wc xargs yes zcat";

// Clear of those that scripts and bash itself pick.
constexpr int marksDescriptor = 200;
constexpr int repliesDescriptor = 201;

// A trap is one line, or it would move LINENO on. It calls no function, which would hide the script's locals.
constexpr const char* driverText = R"sh(
"$BASH" -O extglob -n ../script || exit
__pal_mark='{
    builtin printf "%s\0" "${__pal[1]} ${__pal[0]} $((${#BASH_SOURCE[@]} - 2))" "${FUNCNAME-}" "${BASH_COMMAND:0:200}";
    ((__pal_traced)) && builtin local -p || :; builtin printf "\0";
    ((__pal_traced)) && builtin declare -p; builtin printf "\0";
} >&200;
builtin read -r -u 201 __pal_reply; [[ $__pal_reply == 1 ]] || builtin trap - DEBUG'
__pal_mark=${__pal_mark//$'\n'/}
__pal_trap='{
    __pal=($? $LINENO "$_");
    if ((BASH_SUBSHELL > ${__pal_subshells[__pal[1]]-0})); then builtin trap - DEBUG;
    elif [[ $BASH_SOURCE == ../script ]]; then '$__pal_mark'; fi;
    : "${__pal[2]}";
} 2>/dev/null'
shopt -s extglob
RANDOM=0
. ../preload
__pal=(0 0); eval "$__pal_mark" 2>/dev/null
set -T
trap "${__pal_trap//$'\n'/}" DEBUG
. ../script
{ __pal_status=$?; builtin trap - DEBUG; __pal=($__pal_status 0); builtin eval "$__pal_mark"; } 2>/dev/null
)sh";

} // namespace

std::optional<Mark> takeMark(std::string& received) {
    std::array<std::string_view, 5> fields;
    std::size_t start = 0;
    for (std::string_view& field : fields) {
        const std::size_t end = received.find('\0', start);
        if (end == std::string::npos) {
            return std::nullopt;
        }
        field = std::string_view(received).substr(start, end - start);
        start = end + 1;
    }
    Mark mark{.function = std::string(fields[1]),
              .command = std::string(fields[2]),
              .locals = std::string(fields[3]),
              .variables = std::string(fields[4])};
    int depth = 0;
    std::istringstream(std::string(fields[0])) >> mark.line >> mark.status >> depth;
    mark.depth = static_cast<std::size_t>(std::max(0, depth));
    received.erase(0, start);
    return mark;
}

const std::vector<std::string>& toolPaths() {
    static const std::vector<std::string> paths = [] {
        std::vector<std::string> found;
        std::istringstream names(toolNames);
        for (std::string name; names >> name;) {
            const std::string path = (access(("/usr/bin/" + name).c_str(), X_OK) == 0 ? "/usr/bin/" : "/bin/") + name;
            if (access(path.c_str(), X_OK) == 0) {
                found.push_back(path);
            } else if (found.empty()) {
                throw std::runtime_error("bash is not installed");
            }
        }
        return found;
    }();
    return paths;
}

void furnish(const Scratch& scratch, const Job& job, const ScriptLines& lines) {
    for (const std::filesystem::path tool : toolPaths()) {
        create_symlink(tool, scratch.tools() / tool.filename());
    }
    // Bash runs no trap before `( ... )`, so the subshell must speak for itself.
    std::string settings = std::string("__pal_traced=") + (job.trace ? '1' : '0') + "\n__pal_subshells=(";
    for (const CommandLine& command : lines.all()) {
        for (int line = command.first; command.isSubshell && line <= command.last; ++line) {
            settings += " [" + std::to_string(line) + "]=1";
        }
    }
    scratch.write("driver", settings + ')' + driverText);
    scratch.write("preload", job.environment.preload);
    scratch.write("script", job.program + '\n');
}

void becomeBash(const Scratch& scratch, const Limits& limits, const Streams& streams) {
    sigset_t noSignals;
    sigemptyset(&noSignals);
    sigprocmask(SIG_SETMASK, &noSignals, nullptr);
    checked(close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC), "close_range");
    checked(dup2(streams.output, STDOUT_FILENO), "dup2");
    checked(dup2(streams.errorOutput, STDERR_FILENO), "dup2");
    checked(dup2(streams.marks, marksDescriptor), "dup2");
    checked(dup2(streams.replies, repliesDescriptor), "dup2");
    const std::string work = scratch.work();
    checked(chdir(work.c_str()), "chdir");

    const std::array<std::string, 3> folders{"PATH=" + scratch.tools().string(), "HOME=" + work, "TMPDIR=" + work};
    const std::array<const char*, 5> environment{folders[0].c_str(), folders[1].c_str(), folders[2].c_str(),
                                                 "LC_ALL=C.UTF-8", nullptr};
    worker::confineShell({.readable = {scratch.root()}, .runnable = toolPaths(), .writable = {work}}, limits,
                         maxDiskBytes);
    const char* bash = toolPaths().front().c_str();
    checked(execle(bash, bash, "--norc", "../driver", nullptr, environment.data()), "Cannot start bash");
}

} // namespace pal::runner
