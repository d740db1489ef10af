#include "tests/languages/languages.h"

#include <QDir>
#include <QProcess>
#include <QTcpServer>
#include <QTemporaryDir>

#include <unistd.h>

using namespace pal;
using namespace pal::test;

namespace {

constexpr int patienceMs = 30'000;

/// A sandbox whose pal-shell first runs some Python.
std::unique_ptr<Sandbox> sandboxAfter(const QByteArray& python) {
    QFile::remove(scratchPath("pal-shell"));
    return std::make_unique<Sandbox>(workerAfter("pal-shell", python, "pal-shell"));
}

/// In a process group of its own, and with its parent gone. Each prints its number.
const QString strays =
    "set -m\n( sleep 300 & echo $! )\n( ( trap '' TERM HUP; sleep 300 ) & echo $! )\necho \"$PWD\"\n";

bool areGone(const QByteArray& printedByStrays) {
    const QByteArrayList lines = printedByStrays.split('\n');
    return lines.size() == 4 && stateOf(lines[0].toInt()) == 0 && stateOf(lines[1].toInt()) == 0 &&
           !QFileInfo::exists(QFileInfo(QString(lines[2])).path());
}

} // namespace

class ShellBoundaryTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Sandbox> m_sandbox;

    Execution bash(const QString& script, Limits limits = {.seconds = 60}) {
        Job job = jobIn(Language::Bash, script);
        job.environment.limits = limits;
        return m_sandbox->runAndWait(job);
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QByteArray>("becoming");
        QTest::newRow("this user") << QByteArray();
        if (getuid() == 0) {
            QTest::newRow("an ordinary user") << QByteArray("os.setgroups([]); os.setgid(65534); os.setuid(65534)");
        }
    }

    void init() {
        QFETCH_GLOBAL(QByteArray, becoming);
        m_sandbox = sandboxAfter(becoming);
    }

    void reachesNoOtherFile() {
        // Open to all, so that only the confinement stands in the way.
        const QTemporaryDir folder;
        const QString path = folder.filePath("secret");
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("secret") && file.flush());
        QVERIFY(file.setPermissions(QFile::Permissions(0x6666)) &&
                QFile::setPermissions(folder.path(), QFile::Permissions(0x7777)));
        const QDateTime changed = QFileInfo(path).lastModified();
        for (const QString act : {"cat %1", "ls %2", "echo x >> %1", ": > %1", "rm %1", "mv %1 here", "echo x > %2/new",
                                  "mkdir %2/new", "echo x > ../script", "/usr/bin/id"}) {
            const QString script = QString(act).replace("%1", path).replace("%2", folder.path());
            QCOMPARE(script + summary(bash(script)), script + "denied: PermissionError at 1");
        }
        bash("touch -d 2001-01-01 " + path);
        QCOMPARE(QFileInfo(path).lastModified(), changed);
        QCOMPARE(contentOf(path), "secret");
        QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList("secret"));
    }

    void hasNoNetworkAndNoEnvironment() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        QCOMPARE(summary(bash(QString("echo x > /dev/tcp/127.0.0.1/%1").arg(server.serverPort()))),
                 "denied: PermissionError at 1");
        QVERIFY(!server.waitForNewConnection(0));
        QCOMPARE(summary(bash("env | cut -d= -f1 | sort | xargs")), "ok: HOME LC_ALL PATH PWD SHLVL TMPDIR _");
    }

    void signalsOnlyItsOwn() {
        QProcess bystander;
        bystander.start("sleep", {"300"});
        QVERIFY(bystander.waitForStarted());
        QCOMPARE(summary(bash(QString("kill -9 %1").arg(bystander.processId()))), "denied: SignalRefused at 1");
        QCOMPARE(summary(bash("kill -0 $PPID")), "denied: SignalRefused at 1");
        QVERIFY(stateOf(static_cast<pid_t>(bystander.processId())) != 0);
        bystander.kill();
        bystander.waitForFinished();
    }

    void keepsItsLimits() {
        const Execution many = bash("for i in {1..200}; do sleep 300 & echo $!; done");
        QCOMPARE(summary(many), "denied: ProcessLimit at 1");
        const QByteArrayList started = many.output.trimmed().split('\n');
        QVERIFY(started.size() > 50 && started.size() < 64);
        QVERIFY(std::ranges::all_of(started, [](const QByteArray& process) { return stateOf(process.toInt()) == 0; }));
        QCOMPARE(summary(bash("for i in {1..200}; do (:); done; echo 1")), "ok: 1");

        QCOMPARE(summary(bash("yes")), "memory: OutputLimit at 1");
        QCOMPARE(summary(bash("head -c 90M /dev/zero | tail -n 1", {.seconds = 60, .memoryMb = 16})),
                 "memory: MemoryError at 1");
        QCOMPARE(summary(bash("mkdir d{1..300}")), "memory: DiskLimit at 1");
        QCOMPARE(
            summary(bash("exec 3> a 4> b; rm a b; head -c 130M /dev/zero >&3; head -c 130M /dev/zero >&4; sleep 50")),
            "memory: DiskLimit at 1");
    }

    void leavesNothingBehind() {
        const Execution ended = bash(strays + "mkdir -p $(printf '%0200d/' {1..100})");
        QCOMPARE(ended.outcome, Outcome::Ok);
        QVERIFY2(areGone(ended.output), ended.output);
        const Execution late = bash(strays + "sleep 300", {.seconds = 2});
        QCOMPARE(summary(late), "timeout: Timeout at 5");
        QVERIFY2(areGone(late.output), late.output);
    }

    void diesWithItsHost() {
        QProcess host;
        host.start(besideProgram("palwb"), {"exec", "-t", "bash", "--timeout", "300",
                                            scratchFile("stay.sh", strays.toUtf8() + "touch ready; sleep 300")});
        QList<pid_t> below;
        QString folder;
        const auto isReady = [&] {
            below = descendantsOf(host.processId());
            return std::ranges::any_of(below, [&](pid_t process) {
                folder = QFile::symLinkTarget(QString("/proc/%1/cwd").arg(process));
                return QFile::exists(folder + "/ready");
            });
        };
        QVERIFY(QTest::qWaitFor(isReady, patienceMs));
        host.kill();
        host.waitForFinished();
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::count(below, '\0', stateOf) == below.size(), patienceMs);
        QVERIFY(!QFileInfo::exists(QFileInfo(folder).path()));
    }

    void runsNothingWhereItCannotConfine() {
        // A filter that fails landlock_create_ruleset, which is call 444 everywhere, as an old kernel does.
        m_sandbox = sandboxAfter(R"(
import ctypes, errno, struct
rules = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (0x06, 0, 0, 0x50000 | errno.ENOSYS), (0x06, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *rule) for rule in rules))
prctl = ctypes.CDLL(None).prctl
prctl(38, 1, 0, 0, 0)
prctl(22, 2, struct.pack('HP', len(rules), ctypes.addressof(code)), 0, 0))");
        const Execution execution = bash("echo ran");
        PAL_VERIFY_CONTAINS(message(execution), "none will run. Landlock is not available");
        QCOMPARE(execution.output, "");
    }

    void cleanupTestCase() { m_sandbox.reset(); }
};

PAL_SUITE(ShellBoundaryTest)
#include "shell_boundary_test.moc"
