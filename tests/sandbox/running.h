#pragma once

#include "core/sandbox/sandbox.h"
#include "core/trace/trace.h"
#include "tests/support/suite.h"

namespace pal::test {

/// Runs a job on a sandbox that the whole suite shares.
Execution run(const Job& job, const std::stop_token& stop = {});
Execution runTraced(const std::string& program);

/// "ok: 18", or "runtime_error: NameError at 2".
QString summary(const Execution& execution);
QString message(const Execution& execution);
/// A variable's whole text at a step, or "(unset)".
QString valueAt(const trace::Trace& trace, std::size_t step, std::string_view name);
QString lastValue(const Execution& execution, std::string_view name);

/// A stand-in for a worker that runs some Python, unconfined, and then becomes the real one.
QString workerAfter(const QString& name, const QByteArray& python, const QString& real = "pal-worker");

/// The living processes below one, parents first.
QList<pid_t> descendantsOf(qint64 ancestor);
/// As the kernel gives it: 'R' running, 'S' sleeping, and so on. 0 for one that has ended.
char stateOf(pid_t process);

} // namespace pal::test
