#include "tests/sandbox/running.h"

#include "core/trace/repr.h"

#include <QDir>

namespace pal::test {
namespace {

/// The fields of a process's `stat` file that follow its name.
QByteArrayList statusOf(pid_t process) {
    QFile file(QString("/proc/%1/stat").arg(process));
    const QByteArray line = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    return line.mid(line.lastIndexOf(')') + 2).split(' ');
}

} // namespace

Execution run(const Job& job, const std::stop_token& stop) {
    static Sandbox sandbox;
    return sandbox.runAndWait(job, stop);
}

Execution runTraced(const std::string& program) {
    return run({.program = program, .trace = true});
}

QString summary(const Execution& execution) {
    const QString start = QString(outcomeName(execution.outcome)) + ": ";
    if (const auto& error = execution.error) {
        return start + error->type + (error->line == 0 ? QString() : QString(" at %1").arg(error->line));
    }
    return start + execution.answer.value_or(QString());
}

QString message(const Execution& execution) {
    return execution.error ? execution.error->message : QString();
}

QString valueAt(const trace::Trace& trace, std::size_t step, std::string_view name) {
    if (step >= trace.size()) {
        return "(no such step)";
    }
    trace::Cursor cursor(trace);
    cursor.seek(step);
    const auto key = cursor.resolve(name);
    return key ? QString::fromStdString(repr(cursor, *cursor.valueOf(*key), 1 << 20)) : "(unset)";
}

QString lastValue(const Execution& execution, std::string_view name) {
    return execution.trace ? valueAt(*execution.trace, execution.trace->size() - 1, name) : "(no trace)";
}

QString workerAfter(const QString& name, const QByteArray& python, const QString& real) {
    // Opened first, since the Python may give up the right to reach it.
    QString path =
        scratchFile(name, "#!" PAL_PYTHON " -I\nimport os, sys\nworker = os.open('" + besideProgram(real).toUtf8() +
                              "', os.O_RDONLY)\n" + python + "\nos.execve(worker, sys.argv, os.environ)\n");
    QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner);
    return path;
}

QList<pid_t> descendantsOf(qint64 ancestor) {
    QList<pid_t> found;
    for (const QString& name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        const pid_t process = name.toInt();
        if (statusOf(process).value(1).toLongLong() == ancestor && stateOf(process) != 0) {
            found << process << descendantsOf(process);
        }
    }
    return found;
}

char stateOf(pid_t process) {
    const QByteArray state = statusOf(process).value(0);
    return state.isEmpty() || state == "Z" || state == "X" ? '\0' : state.front();
}

} // namespace pal::test
