#pragma once

#include "core/author/example_checks.h"

#include <QHash>

namespace pal {

struct ExampleResult {
    enum class State : std::uint8_t { Off, Waiting, Passed, Failed };

    Example example;
    State state = State::Off;
    QString summary; ///< Its answer, or what went wrong, in a few words.
};

struct CheckReport {
    QList<ExampleResult> examples;
    QList<Flaw> flaws; ///< By line.

    [[nodiscard]] qsizetype count(Flaw::Severity severity) const {
        return std::ranges::count(flaws, severity, &Flaw::severity);
    }
    void add(const Flaw& flaw);
};

/// Checks one template as it changes. An example runs again only when it or the settings that it runs under differ.
/// Its calls wait for the sandbox, and come from one thread at a time.
class Checker {
public:
    explicit Checker(Sandbox& sandbox) : m_sandbox(sandbox) {}

    /// Examples that `stop` kept from running are left waiting. Schemas' files are looked for beside `origin`.
    CheckReport check(const QString& templateText, const std::stop_token& stop = {}, const QString& origin = {});

private:
    Sandbox& m_sandbox;
    QHash<QString, ExampleRun> m_runs; ///< By reply, and in a chain by what its stage adds.
    QString m_header;
};

} // namespace pal
