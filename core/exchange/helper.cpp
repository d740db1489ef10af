#include "core/exchange/helper.h"

#include "core/base/files.h"
#include "core/sandbox/sandbox.h"

#include <QJsonDocument>

namespace pal::exchange {

Result<QJsonObject> callHelper(Sandbox& sandbox, const QString& file, const QJsonObject& request) {
    const auto source = readTextFile(":/exchange/" + file, maxProgramBytes);
    if (!source) {
        return tl::unexpected(source.error());
    }
    Job job{.program = source->toStdString() + "\nimport json\n"
                                               "answer = json.dumps(main(json.loads(bytes.fromhex(request))))\n"};
    // As hexadecimal digits, no file can be anything but data.
    job.environment.preload =
        "request = '" + QJsonDocument(request).toJson(QJsonDocument::Compact).toHex().toStdString() + "'";
    job.environment.modules = {"*"};
    job.environment.limits.memoryMb = 1024;
    const Execution done = sandbox.runAndWait(job);
    if (!done.answer) {
        const Fault fault = done.error.value_or(Fault{});
        const Limits& limits = job.environment.limits;
        return failure(
            done.outcome == Outcome::Timeout || done.outcome == Outcome::Memory
                ? QObject::tr("Reading it passes the limit of %1 seconds, %2 MB of memory or %3 MB of prompts.")
                      .arg(limits.seconds)
                      .arg(limits.memoryMb)
                      .arg(maxAnswerBytes >> 20)
                : QObject::tr("The sandbox could not read it: %1").arg(fault.message));
    }
    const QJsonObject reply = QJsonDocument::fromJson(done.answer->toUtf8()).object();
    if (reply.contains("error")) {
        return failure(reply["error"].toString(), reply["line"].toInt());
    }
    return reply;
}

} // namespace pal::exchange
