#pragma once

#include "core/base/paths.h"

#include <QJsonDocument>
#include <QProcess>
#include <QTest>

namespace pal::test {

struct Finished {
    int status;
    QString out;
    QString err;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

inline Finished palwb(const QStringList& arguments, const QByteArray& input = {}) {
    QProcess process;
    process.start(besideProgram("palwb"), arguments);
    process.write(input);
    process.closeWriteChannel();
    // The event loop must run, for the scripted server.
    const bool ended = QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning; }, 60'000);
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace pal::test
