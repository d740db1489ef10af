#include "core/runner/shell/script_run.h"

#include "core/runner/serving.h"
#include "core/runner/shell/process_tree.h"
#include "core/runner/shell/script_steps.h"
#include "core/worker/confine/kernel_call.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <sstream>
#include <tuple>

namespace pal::runner {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto none = std::string_view::npos;
constexpr std::uintmax_t maxFiles = 10'000;
constexpr auto measureEvery = 25ms;
/// For the likes of `tee >(wc -l)`, which bash does not wait for.
constexpr auto lastWords = 200ms;

/// Thrown when the host has stopped waiting.
struct Interrupted {};

std::string_view trimmed(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    return text.substr(text.find_last_of('\n', text.find_first_not_of(" \t\r\n")) + 1);
}

/// Without what `set -x` adds.
std::string complaintIn(std::string_view errorOutput) {
    constexpr std::size_t maxBytes = 600;
    std::string complaint;
    std::istringstream lines{std::string(errorOutput)};
    for (std::string line; complaint.size() < maxBytes && std::getline(lines, line);) {
        complaint += line.starts_with('+') ? "" : line.substr(0, maxBytes) + '\n';
    }
    return std::string(trimmed(complaint));
}

Failure diskLimit() {
    return {Outcome::Memory,
            {"DiskLimit", "A script may keep at most " + std::to_string(maxDiskBytes >> 20) + " MB, in " +
                              std::to_string(maxFiles) + " files."}};
}

sigset_t awaitedSignals() {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    return awaited;
}

class ScriptRun {
public:
    ScriptRun(const Job& job, const worker::Board& board)
        : m_job(job), m_board(board), m_lines(job.program), m_steps(job, board, m_lines) {}

    Report run(const std::vector<Attached>& files) {
        try {
            const Scratch scratch;
            for (const Attached& file : files) {
                scratch.copy(file);
            }
            for (const auto& [name, content] : m_job.environment.files) {
                if (content) {
                    scratch.write(scratch.work() / std::filesystem::path(name).filename(), *content);
                }
            }
            furnish(scratch, m_job, m_lines);
            watch(scratch);
            return conclude();
        } catch (Failure& failure) {
            failure.error.line = failure.error.line != 0 ? failure.error.line : m_steps.present().first;
            m_steps.finish(m_status, failure.error);
            return failure.report();
        } catch (const std::runtime_error& error) {
            return {.outcome = Outcome::RuntimeError, .error = ProgramError{"SandboxError", error.what()}};
        }
    }

private:
    void watch(const Scratch& scratch) {
        const sigset_t awaited = awaitedSignals();
        const Descriptor signals(worker::checked(signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK), "signalfd"));
        for (const int ours : {m_output.out.get(), m_errorOutput.out.get(), m_marks.out.get(), m_replies.in.get()}) {
            fcntl(ours, F_SETFL, O_NONBLOCK);
        }
        const Limits& limits = m_job.environment.limits;
        const DiskUse given = scratch.use({});
        ProcessTree tree([&] {
            becomeBash(scratch, limits,
                       {m_output.in.get(), m_errorOutput.in.get(), m_marks.in.get(), m_replies.out.get()});
        });
        // The host keeps the clock. This holds even while the host is suspended.
        const auto deadline = Clock::now() + std::chrono::duration<double>(limits.seconds * 1.5 + 2);
        auto measured = Clock::now();
        std::optional<Clock::time_point> ended;
        const ProcessTree::Listener listener{[&](pid_t process) {
                                                 readOutput();
                                                 m_errorsAtBirth[process] = m_errors.size();
                                             },
                                             [&](pid_t process, int status) {
                                                 ended = process == tree.root() ? Clock::now() : ended;
                                                 judgeEnd(process, status, process == tree.root());
                                             }};
        while (!tree.living().empty() && !(ended && Clock::now() > *ended + lastWords)) {
            std::array<pollfd, 4> watched{{{signals.get(), POLLIN, 0},
                                           {m_output.out.get(), POLLIN, 0},
                                           {m_errorOutput.out.get(), POLLIN, 0},
                                           {m_marks.out.get(), POLLIN, 0}}};
            poll(watched.data(), watched.size(), m_isBusy ? 0 : static_cast<int>(measureEvery.count()));
            signalfd_siginfo signal{};
            if ((read(signals.get(), &signal, sizeof signal) > 0 && signal.ssi_signo == SIGTERM) ||
                Clock::now() > deadline) {
                throw Interrupted();
            }
            m_isBusy = tree.attend(listener);
            readMarks();
            if (Clock::now() > measured + measureEvery) {
                measure(tree, scratch.use(tree.living()), given);
                measured = Clock::now();
            }
        }
        tree.endAll();
        readOutput();
    }

    void measure(const ProcessTree& tree, const DiskUse& use, const DiskUse& given) const {
        if (use.bytes > given.bytes + maxDiskBytes || use.files > given.files + maxFiles) {
            throw diskLimit();
        }
        if (tree.memoryBytes() >> 20 > static_cast<std::size_t>(m_job.environment.limits.memoryMb)) {
            throw outOfMemory(m_job.environment.limits);
        }
    }

    /// All that is in the pipe now, which holds no more than the buffer does.
    std::string_view readFrom(const Pipe& pipe) {
        const ssize_t count = read(pipe.out.get(), m_buffer.data(), m_buffer.size());
        return {m_buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
    }

    void readMarks() {
        m_received += readFrom(m_marks);
        // After the mark, so that all that was printed before it is there.
        readOutput();
        if (m_received.size() >> 20 > static_cast<std::size_t>(m_job.environment.limits.memoryMb)) {
            throw outOfMemory(m_job.environment.limits);
        }
        if (const auto mark = m_received.ends_with('\0') ? takeMark(m_received) : std::nullopt) {
            m_reachedEnd = mark->line == 0 && m_steps.hasBegun();
            m_errorsAtMark = m_errors.size();
            const std::string_view reply = m_steps.take(*mark) ? Mark::goOn : Mark::sendNoMore;
            std::ignore = write(m_replies.in.get(), reply.data(), reply.size());
        }
    }

    void readOutput() {
        print(m_board, readFrom(m_output));
        const std::string_view errors = readFrom(m_errorOutput);
        if (!m_board.printError(errors)) {
            throw Failure{Outcome::Memory,
                          {"OutputLimit", "The script printed more than " + std::to_string(maxErrorOutputBytes >> 20) +
                                              " MB of errors."}};
        }
        m_errors += errors;
        for (std::size_t end = 0; !errors.empty() && (end = m_errors.find('\n', m_errorsJudged)) != none;) {
            const std::size_t start = std::exchange(m_errorsJudged, end + 1);
            judgeMessage(std::string_view(m_errors).substr(start, end - start));
        }
    }

    /// Bash's own complaints read "../script: line 3: cause", and it would carry on after most.
    void judgeMessage(std::string_view message) const {
        constexpr std::string_view linePart = ": line ";
        const bool isPreloads = message.starts_with(preloadName);
        const std::size_t number = message.find(linePart);
        const std::size_t end = number == none ? none : message.find(": ", number + linePart.size());
        if ((!isPreloads && !message.starts_with(scriptName)) || end == none) {
            return;
        }
        const std::string cause(message.substr(end + 2));
        const int line = std::atoi(message.data() + number + linePart.size());
        // With no colon, a number is a process that a signal ended, which `judgeEnd` has seen to.
        if (cause.starts_with("warning:") || (std::atoi(cause.c_str()) > 0 && cause.find(": ") == none)) {
            return;
        }
        const int last = m_lines.all().empty() ? 1 : m_lines.all().back().last;
        if (!m_steps.hasBegun() && !isPreloads) {
            throw Failure{Outcome::SyntaxError, {"SyntaxError", cause, std::clamp(line, 1, last)}};
        }
        throw commandFailure(cause, isPreloads ? 0 : m_lines.at(std::clamp(line, 1, last)).first);
    }

    /// A status by itself is only a "no", as from a `grep` that finds nothing. With a complaint, it is a failure.
    void judgeEnd(pid_t process, int status, bool isRoot) {
        const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        const int code = signal != 0 ? 128 + signal : WEXITSTATUS(status);
        const auto birth = m_errorsAtBirth.extract(process);
        readOutput();
        if (code == 0) {
            return;
        }
        std::string complaint = complaintIn(std::string_view(m_errors).substr(birth ? birth.mapped() : m_errorsAtMark));
        const bool crashed = signal == SIGSEGV || signal == SIGABRT || signal == SIGBUS || signal == SIGSYS;
        const bool fails = isRoot ? !m_reachedEnd
                                  : crashed || (signal == 0 && !complaint.empty() && !m_steps.present().expectsFailure);
        if (signal == SIGXFSZ) {
            throw diskLimit();
        }
        if (fails) {
            m_status = code;
            throw commandFailure(!complaint.empty() ? complaint
                                 : signal != 0      ? std::string("The command died (") + sigdescr_np(signal) + ")."
                                                    : "The script stopped with status " + std::to_string(code) + '.',
                                 0);
        }
    }

    [[nodiscard]] Failure commandFailure(const std::string& cause, int line) const {
        const auto says = [&](std::string_view words) { return cause.find(words) != none; };
        if (!m_steps.hasBegun()) {
            return {Outcome::RuntimeError, {"PreloadError", "The template's preload failed: " + cause}};
        }
        if (says("memory exhausted") || says("annot allocate") || says("out of memory")) {
            return outOfMemory(m_job.environment.limits);
        }
        if (says("Permission denied") || says("Operation not permitted")) {
            const char* rule =
                "\nA script has only its own folder, where the attached files are read-only, and no network.";
            return {Outcome::Denied, {"PermissionError", cause + rule, line}};
        }
        std::string advice;
        if (says("command not found")) {
            for (const std::string& tool : toolPaths()) {
                advice += (advice.empty() ? "\nThe tools here are " : " ") + tool.substr(tool.rfind('/') + 1);
            }
        }
        return {Outcome::RuntimeError, {"CommandError", cause + advice, line}};
    }

    Report conclude() {
        m_steps.finish({}, {});
        std::string_view answer = trimmed(m_board.output());
        const bool wantsLastLine = m_job.environment.answerRule.kind == AnswerRule::Kind::Stdout;
        if (wantsLastLine) {
            answer.remove_prefix(answer.find_last_of('\n') + 1);
        }
        if (answer.find('\n') == none) {
            answer.remove_prefix(std::min(answer.size(), answer.find_first_not_of(" \t")));
        }
        if (answer.empty()) {
            const std::string complaint = complaintIn(m_errors);
            const std::string message = "The script printed nothing. Print the result." +
                                        (complaint.empty() ? "" : " Its error output was: " + complaint);
            return {.outcome = Outcome::NoAnswer, .error = ProgramError{"NoAnswer", message}};
        }
        return {.answer = std::string(answer), .answerSource = wantsLastLine ? "stdout" : "output"};
    }

    const Job& m_job;
    worker::Board m_board;
    ScriptLines m_lines;
    ScriptSteps m_steps;
    Pipe m_output;
    Pipe m_errorOutput;
    Pipe m_marks;
    Pipe m_replies;
    std::string m_buffer = std::string(static_cast<std::size_t>(fcntl(m_output.out.get(), F_GETPIPE_SZ)), '\0');
    std::string m_received;
    std::string m_errors;
    // Places in m_errors.
    std::size_t m_errorsJudged = 0;
    std::size_t m_errorsAtMark = 0;
    std::map<pid_t, std::size_t> m_errorsAtBirth;
    std::optional<int> m_status; ///< Of the command that failed.
    bool m_reachedEnd = false;
    bool m_isBusy = false;
};

} // namespace

Report runScript(const Job& job, const worker::Board& board, const std::vector<Attached>& files) {
    const sigset_t awaited = awaitedSignals();
    sigprocmask(SIG_BLOCK, &awaited, nullptr);
    try {
        return ScriptRun(job, board).run(files);
    } catch (const Interrupted&) {
        _exit(1);
    }
}

} // namespace pal::runner
