#pragma once

#include "core/eval/runner.h"
#include "tests/support/scripted_server.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QRegularExpression>

namespace pal::test {

/// Waits for a task that is not expected to fail.
template <typename Value>
Value got(QCoro::Task<Result<Value>> task) {
    const Result<Value> result = QCoro::waitFor(task);
    QTest::qVerify(result.has_value(), "task", whyNot(result).constData(), __FILE__, __LINE__);
    if constexpr (!std::is_void_v<Value>) {
        return result.value_or(Value());
    }
}

template <typename Value>
QString refusal(QCoro::Task<Result<Value>> task) {
    return whyNot(QCoro::waitFor(task));
}

inline QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Gives the test stored data of its own, and returns that folder.
inline QString useFreshHome(const QString& name = {}) {
    QString home = scratchPath(QString(QTest::currentTestFunction()) + QTest::currentDataTag() + name);
    qputenv("PALWB_HOME", home.toUtf8());
    return home;
}

/// N, of a request to "Double N."
inline int askedNumber(const ReceivedRequest& request) {
    static const QRegularExpression number(R"((?s).*Double (\d+)\.)");
    return number.match(request.prompt()).captured(1).toInt();
}

inline Response doubled(const ReceivedRequest& request) {
    return Response::chat(QString("answer = 2 * %1").arg(askedNumber(request)));
}

} // namespace pal::test
