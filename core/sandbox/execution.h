#pragma once

#include "core/protocol/job.h"

#include <QStringList>

#include <memory>

namespace pal {

namespace trace {
class Trace;
struct Node;
} // namespace trace

struct Fault {
    QString type;
    QString message;
    int line = 0; ///< In the program; 0 when no line is to blame.
};

/// What came of running, or of failing to get, one program.
struct Execution {
    Outcome outcome = Outcome::Ok;
    std::optional<QString> answer;
    QString answerSource; ///< The rule that gave it: "var:NAME", "call:NAME", "stdout" or "last".
    std::optional<Fault> error;
    QByteArray output; ///< UTF-8. The trace tells how many bytes each step had printed.
    QByteArray errorOutput;
    QStringList preloaded;
    std::shared_ptr<const trace::Trace> trace;
    double seconds = 0;
    std::shared_ptr<const trace::Node> syntax; ///< Of an untraced run whose job asked for it.
    QList<Artifact> artifacts;

    [[nodiscard]] std::string_view outputView() const {
        return {output.constData(), static_cast<std::size_t>(output.size())};
    }

    /// Whether there is an answer, and every step that led to it was recorded.
    [[nodiscard]] bool answerIsTraced() const;

    static Execution failed(Outcome outcome, QString type, QString message) {
        return {.outcome = outcome, .error = Fault{std::move(type), std::move(message)}};
    }

    /// The type of error that means that the sandbox, not the program, is at fault.
    static constexpr const char* sandboxError = "SandboxError";
};

/// Whether a turn with this outcome takes its process, and so its variables, with it.
constexpr bool endsProcess(Outcome outcome) {
    return outcome == Outcome::Timeout || outcome == Outcome::Memory || outcome == Outcome::Crashed ||
           outcome == Outcome::Cancelled;
}

} // namespace pal
