#pragma once

#include "core/base/paths.h"

#include <QJsonDocument>
#include <QProcess>

namespace pal::test {

struct Ran {
    int status = 0;
    QString text; ///< Standard output, and then standard error.
    QJsonDocument json;
};

/// It blocks, so a ScriptedServer cannot answer it.
inline Ran palwb(const QStringList& arguments) {
    QProcess process;
    process.start(besideProgram("palwb"), arguments);
    process.waitForFinished(60'000);
    const QByteArray output = process.readAllStandardOutput();
    return {process.exitCode(), output + process.readAllStandardError(), QJsonDocument::fromJson(output)};
}

} // namespace pal::test
