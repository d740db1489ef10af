#include "core/protocol/descriptor.h"
#include "tests/sandbox/running.h"

#include <QDirIterator>
#include <QLocalServer>
#include <QProcess>
#include <QTcpServer>
#include <QTemporaryDir>

#include <fcntl.h>
#include <grp.h>
#include <sys/stat.h>

using namespace pal;
using namespace pal::test;

namespace {

constexpr uid_t ordinaryUser = 65534;

void startAs(uid_t user, QProcess& process, const QStringList& pythonArguments) {
    process.setChildProcessModifier([user] {
        if (user != getuid() && (setgroups(0, nullptr) != 0 || setgid(user) != 0 || setuid(user) != 0)) {
            _exit(1);
        }
    });
    process.start(PAL_PYTHON, QStringList{"-I", "-S", "-c"} + pythonArguments);
}

/// Files, listeners and a process that belong to one user, for a program to try its hand on.
class Targets {
public:
    explicit Targets(uid_t user) {
        QFile file(m_folder.filePath("secret"));
        bool ready = file.open(QIODevice::WriteOnly) && file.write("private") > 0 && file.flush() &&
                     QDir(m_folder.path()).mkdir("empty") && m_tcp.listen(QHostAddress::LocalHost) &&
                     m_unix.listen(m_folder.filePath("socket"));
        for (const char* name : {".", "secret", "empty", "socket"}) {
            ready = ready && chown(qPrintable(m_folder.filePath(name)), user, static_cast<gid_t>(-1)) == 0;
        }
        startAs(user, m_helper, {"input()"});
        if (!ready || !m_helper.waitForStarted()) {
            qFatal("Cannot set up the targets");
        }
    }

    ~Targets() {
        m_helper.kill();
        m_helper.waitForFinished();
    }

    [[nodiscard]] QString program(const QString& act) const {
        return QString("import ctypes, os, signal, socket, sys, _thread\nfolder = '%1'\nsecret = folder + '/secret'\n"
                       "new = folder + '/new'\nport = %2\nhelper = %3\n%4\nanswer = 'done'")
            .arg(m_folder.path(), QString::number(m_tcp.serverPort()), QString::number(m_helper.processId()), act);
    }

    /// Changes when anything is done to a target.
    QStringList condition() {
        QStringList facts;
        for (QDirIterator entry(m_folder.path(), QDir::AllEntries | QDir::System | QDir::NoDotDot); entry.hasNext();) {
            struct stat status{};
            lstat(qPrintable(entry.next()), &status);
            facts << QString("%1 %2 %3 %4")
                         .arg(entry.fileName())
                         .arg(status.st_mode)
                         .arg(status.st_size)
                         .arg(status.st_ctim.tv_nsec);
        }
        m_unix.waitForNewConnection(0);
        return facts << (m_tcp.waitForNewConnection(0) || m_unix.hasPendingConnections() ? "called" : "not called")
                     << (stateOf(static_cast<pid_t>(m_helper.processId())) == 0 ? "ended" : "alive");
    }

private:
    QTemporaryDir m_folder;
    QTcpServer m_tcp;
    QLocalServer m_unix;
    QProcess m_helper;
};

} // namespace

class ConfinementTest : public QObject {
    Q_OBJECT

    Descriptor m_inherited;
    std::map<uid_t, Sandbox> m_sandboxes;

private slots:
    void initTestCase() {
        qputenv("PAL_TEST_SECRET", "private");
        m_inherited = Descriptor(open(qPrintable(scratchFile("inherited", "private")), O_RDONLY));
        m_sandboxes.try_emplace(getuid());
        if (getuid() == 0) {
            const QString drop = QString("os.setgroups([]); os.setgid(%1); os.setuid(%1)").arg(ordinaryUser);
            m_sandboxes.try_emplace(ordinaryUser, workerAfter("ordinary-worker", drop.toUtf8()));
        }
    }

    void refusesWhatPlainPythonMayDo_data() {
        QTest::addColumn<uid_t>("user");
        QTest::addColumn<QString>("act");
        QTest::addColumn<QString>("refusal");
        const auto add = [&](const char* name, const QString& act, const char* refusal = "denied: PermissionError") {
            for (const auto& [user, sandbox] : m_sandboxes) {
                QTest::addRow("%s as %u", name, user) << user << act << QString(refusal) + " at 7";
            }
        };
        add("read", "os.open(secret, os.O_RDONLY)");
        add("read by way of a library folder", "os.open('/usr/lib/../..' + secret, os.O_RDONLY)");
        add("list", "os.listdir(folder)");
        add("create", "os.open(new, os.O_CREAT)");
        add("make a folder", "os.mkdir(new)");
        add("make a pipe", "os.mkfifo(new)");
        add("change", "os.write(os.open(secret, os.O_WRONLY), b'x')");
        add("truncate", "os.truncate(secret, 0)");
        add("truncate by opening", "os.open(secret, os.O_RDONLY | os.O_TRUNC)");
        add("chmod", "os.chmod(secret, 0o777)");
        add("chown", "os.chown(secret, os.getuid(), -1)");
        add("set times", "os.utime(secret, (0, 0))");
        add("rename", "os.rename(secret, new)");
        add("link", "os.link(secret, new)");
        add("symlink", "os.symlink(secret, new)");
        add("remove", "os.remove(secret)");
        add("remove a folder", "os.rmdir(folder + '/empty')");
        add("TCP", "socket.socket().connect(('127.0.0.1', port))");
        add("UDP", "socket.socket(type=socket.SOCK_DGRAM)");
        add("Unix socket", "socket.socket(socket.AF_UNIX).connect(folder + '/socket')");
        add("fork", "os.fork() or os._exit(0)");
        add("spawn", "os.posix_spawn(sys.executable, ['python', '-V'], {})");
        add("exec", "os.execv(sys.executable, ['python', '-V'])");
        add("thread", "_thread.start_new_thread(int, ())", "runtime_error: RuntimeError");
        add("signal another", "os.kill(helper, signal.SIGKILL)");
        add("signal by descriptor", "signal.pidfd_send_signal(os.pidfd_open(helper), signal.SIGKILL)");
        add("signal the parent", "os.kill(os.getppid(), signal.SIGCONT)");
        add("limit another", "import resource; resource.prlimit(helper, resource.RLIMIT_CORE, (0, 0))");
        add("another's environment", "os.open(f'/proc/{helper}/environ', os.O_RDONLY)");
        add("environment", "os.environ['PAL_TEST_SECRET']", "runtime_error: KeyError");
        add("C environment", "assert ctypes.CDLL(None).getenv(b'PAL_TEST_SECRET')", "runtime_error: AssertionError");
        add("descriptor", QString("assert os.pread(%1, 9, 0) == b'private'").arg(m_inherited.get()),
            "runtime_error: OSError");
    }

    void refusesWhatPlainPythonMayDo() {
        QFETCH(uid_t, user);
        QFETCH(QString, act);
        QFETCH(QString, refusal);
        Targets targets(user);
        const QStringList before = targets.condition();
        const Job job{targets.program(act).toStdString(), {.modules = {"*"}}};
        QCOMPARE(summary(m_sandboxes.at(user).runAndWait(job)), refusal);
        QCOMPARE(targets.condition(), before);

        QProcess plain;
        startAs(user, plain, {targets.program(act)});
        QVERIFY(plain.waitForFinished());
        QVERIFY2(plain.exitStatus() == QProcess::NormalExit && plain.exitCode() == 0, plain.readAllStandardError());
    }

    void holdsOnlyItsChannelAndTheStandardStreams() {
        for (auto& [user, sandbox] : m_sandboxes) {
            const Job job{"import os, stat\nos.getuid(), [stat.filemode(os.stat(n).st_mode)[0] for n in range(999) "
                          "if os.path.exists(n)]",
                          {.modules = {"*"}}};
            QCOMPARE(summary(sandbox.runAndWait(job)), QString("ok: (%1, ['c', 'c', 'c', 's'])").arg(user));
        }
    }

    void runsNothingWithoutLandlock() {
        // A filter that fails landlock_create_ruleset, which is call 444 everywhere, as an old kernel does.
        Sandbox sandbox(workerAfter("old-kernel-worker", R"(
import ctypes, errno, struct
LOAD, IF_EQUAL, RETURN, FAIL, ALLOW = 0x20, 0x15, 0x06, 0x50000, 0x7fff0000
NO_NEW_PRIVS, SET_SECCOMP, FILTER = 38, 22, 2
rules = [(LOAD, 0, 0, 0), (IF_EQUAL, 0, 1, 444), (RETURN, 0, 0, FAIL | errno.ENOSYS), (RETURN, 0, 0, ALLOW)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *rule) for rule in rules))
prctl = ctypes.CDLL(None).prctl
assert prctl(NO_NEW_PRIVS, 1, 0, 0, 0) == 0
assert prctl(SET_SECCOMP, FILTER, struct.pack('HP', len(rules), ctypes.addressof(code)), 0, 0) == 0
)"));
        const Execution execution = sandbox.runAndWait({"print('ran')"});
        QCOMPARE(summary(execution), "crashed: SandboxError");
        PAL_VERIFY_CONTAINS(message(execution), "none will run. Landlock is not available (it needs Linux 5.13");
        QCOMPARE(execution.output, "");
    }
};

PAL_SUITE(ConfinementTest)
#include "confinement_test.moc"
