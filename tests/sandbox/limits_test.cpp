#include "tests/sandbox/running.h"

using namespace pal;
using namespace pal::test;

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void keepsTheWorkSoFar_data() {
        QTest::addColumn<QString>("ending");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<QString>("expected");
        QTest::newRow("spinning") << "while True: pass" << 0.5 << "timeout: Timeout at 3";
        QTest::newRow("sleeping") << "import time; time.sleep(600)" << 0.5 << "timeout: Timeout at 3";
        QTest::newRow("one long operation") << "sum(range(10 ** 15))" << 0.5 << "timeout: Timeout at 3";
        QTest::newRow("deaf") << "import signal; signal.signal(15, signal.SIG_IGN); sum(range(10 ** 15))" << 0.5
                              << "timeout: Timeout";
        QTest::newRow("one large object") << "b = 'x' * 10 ** 8" << 60.0 << "memory: MemoryError at 3";
        QTest::newRow("many small objects")
            << "b = list(map(str, range(10 ** 8)))" << 60.0 << "memory: MemoryError at 3";
        QTest::newRow("output") << "while True: print('x' * 10 ** 6)" << 60.0 << "memory: OutputLimit at 3";
        QTest::newRow("error output") << "import sys; sys.stderr.write('x' * 2 ** 21)" << 60.0
                                      << "memory: OutputLimit at 3";
        QTest::newRow("answer") << "answer = 'x' * (2 ** 24 + 1)" << 60.0 << "memory: AnswerLimit";
        QTest::newRow("answer in bytes") << "answer = 'é' * (2 ** 23 + 1)" << 60.0 << "memory: AnswerLimit";
        QTest::newRow("crash") << "import ctypes; ctypes.string_at(1)" << 60.0 << "crashed: Crash";
        QTest::newRow("forged report") << "import os; [os.write(n, b'{}\\n') for n in range(3, 9) if "
                                          "os.path.exists(n)]; os._exit(0)"
                                       << 60.0 << "crashed: Crash";
    }

    void keepsTheWorkSoFar() {
        QFETCH(QString, ending);
        QFETCH(double, seconds);
        QFETCH(QString, expected);
        const Environment environment{.modules = {"*"}, .limits = {.seconds = seconds, .memoryMb = 64}};
        for (const bool traced : {false, true}) {
            const Execution execution = run({"a = 12\nprint('begun')\n" + ending.toStdString(), environment, traced});
            QCOMPARE(summary(execution), expected);
            QVERIFY(execution.output.startsWith("begun\n"));
            QCOMPARE(lastValue(execution, "a"), traced ? "12" : "(no trace)");
        }
        QCOMPARE(summary(run({"1"})), "ok: 1");
    }

    void givesTheSameMemoryTracedOrNot_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<int>("traceBytes");
        QTest::addColumn<QString>("expected");
        const int roomy = maxTraceBytes;
        QTest::newRow("just under") << "a = [0] * 7_000_000\nlen(a)" << roomy << "ok: 7000000";
        QTest::newRow("just over") << "a = [0] * 9_000_000\nlen(a)" << roomy << "memory: MemoryError at 1";
        QTest::newRow("freed") << "a = ['x' * 50_000_000]\ndel a\nb = 'y' * 50_000_000\n1" << roomy << "ok: 1";
        QTest::newRow("freed after recording stops")
            << "a = ['x' * 50_000_000]\nb = list(range(9999))\ndel a\nb = 'y' * 50_000_000\n1" << 9999 << "ok: 1";
    }

    void givesTheSameMemoryTracedOrNot() {
        QFETCH(QString, program);
        QFETCH(int, traceBytes);
        QFETCH(QString, expected);
        const Limits limits{.seconds = 60, .memoryMb = 64, .traceBytes = static_cast<std::size_t>(traceBytes)};
        QCOMPARE(summary(run({program.toStdString(), {.limits = limits}, false})), expected);
        QCOMPARE(summary(run({program.toStdString(), {.limits = limits}, true})), expected);
    }

    void passesTheLargestAnswer() {
        QCOMPARE(run({"'x' * 2 ** 24", {.limits = {.seconds = 60}}}).answer.value_or("").size(), 1 << 24);
    }

    void aFullTraceOnlyStopsRecording() {
        const std::string program = "def add(xs, n):\n    xs += [[n], str(n)]\nxs = []\n"
                                    "for n in range(300):\n    add(xs, n)\nanswer = len(str(xs))";
        const QString expected = summary(run({program}));
        std::size_t steps = 0;
        // The odd stride has the room run out in every kind of event.
        for (std::size_t room = 0; room < 3000; room += 23) {
            const Execution execution = run({program, {.limits = {.traceBytes = room}}, true});
            QCOMPARE(summary(execution), expected);
            QCOMPARE(execution.trace->cut(), trace::Cut::TooLarge);
            QVERIFY(execution.trace->size() >= std::exchange(steps, execution.trace->size()));
        }
        QVERIFY(steps > 100);
    }

    void refusesAHugeProgram() {
        QCOMPARE(summary(run({std::string(maxProgramBytes - 2, '#') + "\n1"})), "ok: 1");
        QCOMPARE(summary(run({std::string(maxProgramBytes + 1, '#')})), "memory: ProgramLimit");
        QCOMPARE(summary(runTraced(std::string(trace::maxLine - 1, '\n') + "x")), "runtime_error: NameError at 65535");
        QCOMPARE(summary(run({std::string(trace::maxLine, '\n')})), "memory: ProgramLimit");
    }
};

PAL_SUITE(LimitsTest)
#include "limits_test.moc"
