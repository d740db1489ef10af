#pragma once

#include "core/access/giving.h"
#include "core/trace/step.h"
#include "tests/sandbox/running.h"

#include <QFile>

namespace pal::test {

inline Job jobIn(Language language, const QString& program) {
    return {.program = program.toStdString(), .environment = {.language = language}, .trace = true};
}

/// In place of all that was attached before. Returns its path.
inline QString attachOnly(const QString& name, const QByteArray& content) {
    const QString path = scratchFile(name, content);
    Access access;
    attachFile(access, path).or_else([](const Error& error) { qFatal("%s", qPrintable(error.message)); });
    setAccess(access);
    return path;
}

/// Each as "LINE: what it did".
inline QStringList stepsOf(const Execution& execution) {
    QStringList steps;
    trace::Cursor cursor(*execution.trace);
    for (std::size_t at = 0; at < execution.trace->size(); ++at) {
        cursor.seek(at);
        const trace::Step step = describeStep(cursor, execution.outputView(), 80);
        steps << QString("%1: %2").arg(step.line).arg(step.summary().c_str()).trimmed();
    }
    return steps;
}

inline QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace pal::test
