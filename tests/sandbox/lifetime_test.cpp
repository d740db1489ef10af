#include "tests/sandbox/running.h"

#include <QProcess>

#include <csignal>
#include <future>

using namespace pal;
using namespace pal::test;

namespace {

constexpr int patienceMs = 30'000;
/// Shows from outside that it has reached its last line, by a limit that nothing else would set.
const std::string marksAndSpins = "a = 12\nprint('begun')\nimport random\n"
                                  "r = random._os.sys.modules['_frozen_importlib']._gcd_import('resource')\n"
                                  "r.setrlimit(r.RLIMIT_FSIZE, (4242, 4242)); sum(range(10 ** 15))";

bool isMarked(pid_t process) {
    QFile limits(QString("/proc/%1/limits").arg(process));
    return limits.open(QIODevice::ReadOnly) && limits.readAll().contains(" 4242 ");
}

/// The worker and its child, once that is running marksAndSpins.
QList<pid_t> busyProcessesOf(qint64 host) {
    QList<pid_t> below;
    const auto busy = [&] { return (below = descendantsOf(host)).size() == 2 && isMarked(below.last()); };
    return QTest::qWaitFor(busy, patienceMs) ? below : QList<pid_t>();
}

void startHost(QProcess& host, const QString& seconds) {
    const QString program = scratchFile("spin.py", QByteArray::fromStdString(marksAndSpins));
    host.start(besideProgram("palwb"), {"exec", program, "--timeout", seconds});
}

} // namespace

class LifetimeTest : public QObject {
    Q_OBJECT

private slots:
    void aRunCanBeEnded_data() {
        QTest::addColumn<int>("victim");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("words");
        QTest::newRow("stopped") << -1 << "cancelled: Cancelled at 5" << "was stopped";
        QTest::newRow("worker killed") << 0 << "crashed: SandboxError" << "Run again";
        QTest::newRow("child killed") << 1 << "crashed: Crash" << "Killed";
    }

    void aRunCanBeEnded() {
        QFETCH(int, victim);
        QFETCH(QString, expected);
        QFETCH(QString, words);
        Sandbox sandbox;
        std::stop_source stop;
        auto running = std::async(std::launch::async, [&] {
            return sandbox.runAndWait({marksAndSpins, {.limits = {.seconds = 60}}, true}, stop.get_token());
        });
        const QList<pid_t> busy = busyProcessesOf(QCoreApplication::applicationPid());
        QVERIFY(!busy.isEmpty());
        if (victim < 0) {
            stop.request_stop();
        } else {
            kill(busy[victim], SIGKILL);
        }
        const Execution execution = running.get();
        QCOMPARE(summary(execution), expected);
        PAL_VERIFY_CONTAINS(message(execution), words);
        QCOMPARE(execution.output, "begun\n");
        QCOMPARE(lastValue(execution, "a"), "12");
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(busy.last()), '\0', patienceMs);
        QCOMPARE(summary(sandbox.runAndWait({"1"})), "ok: 1");
    }

    void aRunStoppedBeforehandRunsNothing() {
        Sandbox sandbox;
        std::stop_source stop;
        stop.request_stop();
        QCOMPARE(summary(sandbox.runAndWait({"1"}, stop.get_token())), "cancelled: Cancelled");
        QCOMPARE(summary(sandbox.runAndWait({"2"})), "ok: 2");
    }

    void replacesAWorkerThatDiedIdle() {
        Sandbox sandbox;
        QCOMPARE(summary(sandbox.runAndWait({"1"})), "ok: 1");
        const pid_t worker = descendantsOf(QCoreApplication::applicationPid()).value(0);
        QVERIFY(worker > 0);
        kill(worker, SIGKILL);
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(worker), '\0', patienceMs);
        QCOMPARE(summary(sandbox.runAndWait({"2"})), "ok: 2");
    }

    void saysWhenTheWorkerIsMissing() {
        Sandbox sandbox(scratchPath("late-worker"));
        const Execution execution = sandbox.runAndWait({"1"});
        QCOMPARE(summary(execution), "crashed: SandboxError");
        PAL_VERIFY_CONTAINS(message(execution), "Cannot start " + scratchPath("late-worker"));
        workerAfter("late-worker", "");
        QCOMPARE(summary(sandbox.runAndWait({"1"})), "ok: 1");
    }

    void nothingOutlivesAKilledHost() {
        QProcess host;
        startHost(host, "600");
        const QList<pid_t> busy = busyProcessesOf(host.processId());
        QVERIFY(!busy.isEmpty());
        host.kill();
        for (const pid_t process : busy) {
            QTRY_COMPARE_WITH_TIMEOUT(stateOf(process), '\0', patienceMs);
        }
    }

    void theCpuLimitHoldsWhileTheHostIsSuspended() {
        QProcess host;
        startHost(host, "1.3");
        const QList<pid_t> busy = busyProcessesOf(host.processId());
        QVERIFY(!busy.isEmpty());
        kill(static_cast<pid_t>(host.processId()), SIGSTOP);
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(busy.last()), '\0', patienceMs);
        kill(static_cast<pid_t>(host.processId()), SIGCONT);
        QVERIFY(host.waitForFinished());
        PAL_VERIFY_CONTAINS(QString(host.readAllStandardError()), "[timeout]");
    }
};

PAL_SUITE(LifetimeTest)
#include "lifetime_test.moc"
