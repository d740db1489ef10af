#include "core/access/libraries.h"
#include "core/access/working_folder.h"
#include "core/base/files.h"
#include "tests/access/giving.h"

#include <QDir>
#include <QScopeGuard>
#include <QTimer>

using namespace pal;
using namespace pal::test;

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setAccess({}); }

    void readsAnAttachmentAndNothingBesideIt() {
        const QString beside = userFile("a/beside.txt", "private");
        const QString sales = userFile("a/2026.csv", "n\n1\n2\n");
        PAL_VERIFY_OK(give({{"attach", {"sales.csv=" + sales}}}));
        QCOMPARE(outcomeOf("len(open('sales.csv').readlines())"), "ok: 3");
        QCOMPARE(outcomeOf("import pandas\npandas.read_csv('sales.csv').n.sum()"), "ok: 3");
        const QString refused = outcomeOf("open('" + beside + "')");
        PAL_VERIFY_CONTAINS(refused, "denied: PermissionError");
        PAL_VERIFY_CONTAINS(refused, "may read sales.csv. The user can add a file with --attach or --allow-read");
        PAL_VERIFY_CONTAINS(outcomeOf("open('sale.csv')"), "may read sales.csv");
        for (const char* act : {"open('sales.csv', 'w')", "open('sales.csv', 'a')", "open('new', 'w')"}) {
            PAL_VERIFY_CONTAINS(outcomeOf(act), "cannot change files");
        }
        QCOMPARE(outcomeOf(Job{"import os\nos.listdir()", {.modules = {"os"}}}), "ok: ['sales.csv']");
        QCOMPARE(QFileInfo(sales).size(), 6);

        setAccess({});
        PAL_VERIFY_CONTAINS(outcomeOf("import io\nio.open('" + sales + "')"), "denied: PermissionError");
    }

    void followsAFileThatIsSavedAgain() {
        const QString path = userFile("saved.txt", "old");
        PAL_VERIFY_OK(give({{"attach", {path}}}));
        QCOMPARE(outcomeOf("open('saved.txt').read()"), "ok: old");
        PAL_VERIFY_OK(writeFileAtomically(path, "new"));
        QCOMPARE(outcomeOf("open('saved.txt').read()"), "ok: new");
        QFile::remove(path);
        PAL_VERIFY_CONTAINS(outcomeOf(Job{"1", {.files = {{"saved.txt"}}}}), "has gone");
    }

    void givesEachJobItsOwnContents() {
        PAL_VERIFY_OK(give({{"attach", {userFile("own.txt", "user's")}}}));
        const auto reading = [](const char* name, const std::vector<Attachment>& files) {
            return outcomeOf(Job{QString("open('%1').read()").arg(name).toStdString(), {.files = files}});
        };
        QCOMPARE(reading("own.txt", {{"own.txt", "first"}, {"more.txt", "more"}}), "ok: first");
        QCOMPARE(reading("own.txt", {{"own.txt"}}), "ok: user's");
        PAL_VERIFY_CONTAINS(reading("more.txt", {}), "FileNotFoundError");
        PAL_VERIFY_CONTAINS(reading("x", {{"absent.csv"}}), "denied: SandboxError: The template needs the file");
        PAL_VERIFY_CONTAINS(reading("x", {{"../out", "x"}}), "cannot be a file's name");
        QCOMPARE(readTextFile(accessInForce().access.files["own.txt"], 99).value(), "user's");
    }

    void tellsWhereFilesReallyAre() {
        const QString real = userFile("real.txt", "x");
        PAL_VERIFY_OK(give({{"attach", {real}}}));
        auto folder = std::make_unique<WorkingFolder>();
        PAL_VERIFY_OK(folder->fill({.files = {{"own.txt", "y"}}}));
        const QString own = folder->path() + "/own.txt";
        QCOMPARE(folder->realPaths(), (QMap<QString, QString>{{"own.txt", own}, {"real.txt", real}}));
        folder.reset();
        QVERIFY(!QFile::exists(own) && QFile::exists(real));
    }

    void opensADatabaseToRead() {
        for (const QString mode : {"delete", "wal"}) {
            const QString path = userDatabase(mode + "/shop.db", "PRAGMA journal_mode = " + mode +
                                                                     "; CREATE TABLE t (n); INSERT INTO t VALUES (7)");
            PAL_VERIFY_OK(give({{"attach", {path}}}));
            const QString program = "import sqlite3\nsqlite3.connect(%1).execute('%2').fetchall()";
            QCOMPARE(outcomeOf(program.arg("'shop.db'", "SELECT n FROM t")), "ok: [(7,)]");
            QCOMPARE(outcomeOf(program.arg("'file:shop.db?mode=ro', uri=True", "SELECT n FROM t")), "ok: [(7,)]");
            QCOMPARE(outcomeOf(program.arg("':memory:'", "CREATE TABLE u (n)")), "ok: []");
            PAL_VERIFY_CONTAINS(outcomeOf(program.arg("'shop.db'", "DELETE FROM t")), "denied: OperationalError");
            if (mode == "delete") {
                QCOMPARE(outcomeOf("import sqlite3\nc = sqlite3.connect(':memory:')\n"
                                   "c.execute(\"ATTACH 'shop.db' AS s\")\nc.execute('SELECT n FROM t').fetchall()"),
                         "ok: [(7,)]");
            }
            QCOMPARE(QFileInfo(path).dir().entryList(QDir::Files), QStringList{"shop.db"});
            userFile(mode + "/shop.db-wal", "pending");
            PAL_VERIFY_CONTAINS(outcomeOf(program.arg("'shop.db'", "SELECT n FROM t")), "still in");
            PAL_VERIFY_CONTAINS(refusalOf({{"attach", {path}}}), "still in");
        }
    }

    void readsUnderAGrantedPathOnly() {
        const QString outside = userFile("g/outside.txt", "private");
        const QString folder = QFileInfo(userFile("g/in/one.txt", "1")).path();
        QVERIFY(QFile::link(outside, folder + "/link"));
        PAL_VERIFY_CONTAINS(outcomeOf("import os"), "--allow-read");
        PAL_VERIFY_OK(give({{"allow-read", {folder}}}));
        QCOMPARE(outcomeOf("import os\nsorted(os.listdir('" + folder + "'))"), "ok: ['link', 'one.txt']");
        QCOMPARE(outcomeOf("open('" + folder + "/one.txt').read()"), "ok: 1");
        for (const QString& path : {outside, folder + "/link", folder + "/../outside.txt"}) {
            PAL_VERIFY_CONTAINS(outcomeOf("open('" + path + "')"), "denied: PermissionError");
        }
        PAL_VERIFY_CONTAINS(outcomeOf("import os\nos.remove('" + folder + "/one.txt')"), "denied");
    }

    void seesOnlyGrantedVariables() {
        qputenv("REGION", "north=1");
        qputenv("OTHER", "private");
        PAL_VERIFY_OK(give({{"allow-env", {"REGION"}}}));
        QCOMPARE(outcomeOf("import os\ndict(os.environ)"), "ok: {'REGION': 'north=1'}");
    }

    void neverGivesKeysOrItsOwnData() {
        qputenv("OPENAI_API_KEY", "a-made-up-key");
        qputenv("HEADER", "Bearer a-made-up-key");
        const QByteArray home = qgetenv("PALWB_HOME");
        const auto restore = qScopeGuard([&] {
            qunsetenv("OPENAI_API_KEY");
            qputenv("PALWB_HOME", home);
        });
        for (const char* name : {"OPENAI_API_KEY", "ANTHROPIC_API_KEY", "HF_TOKEN", "HEADER"}) {
            PAL_VERIFY_CONTAINS(refusalOf({{"allow-env", {name}}}), "programs never get");
        }
        const QString stored = userFile("above/home/runs.db", "x");
        const QString above = QFileInfo(stored).path().section('/', 0, -2);
        qputenv("PALWB_HOME", QFileInfo(stored).path().toUtf8());
        QVERIFY(QFile::link(above, above + "-link"));
        for (const QString& path : {above, above + "-link", above + "/home", stored}) {
            PAL_VERIFY_CONTAINS(refusalOf({{"allow-read", {path}}}), "the workbench's own data");
        }
        PAL_VERIFY_CONTAINS(refusalOf({{"attach", {stored}}}), "the workbench's own data");
        QCOMPARE(refusalOf({{"allow-read", {userFile("above/homework", "x")}}}), "");
    }

    void takesBackFromARunningProgram() {
        const QString path = userFile("held.txt", "x");
        PAL_VERIFY_OK(give({{"allow-read", {path}}}));
        QCOMPARE(outcomeOf("1"), "ok: 1");
        QTimer::singleShot(300, [] { setAccess({}); });
        PAL_VERIFY_CONTAINS(outcomeOf("import io\nwhile True: io.open('" + path + "').close()"), "denied");
    }

    void takesLibrariesFromAVenv() {
        const Job job{"import tiny, dateutil\ntiny.version", {.modules = {"tiny", "dateutil"}}};
        PAL_VERIFY_CONTAINS(outcomeOf(job), "No module named 'tiny'. Beyond the standard library, there are dateutil ");
        PAL_VERIFY_OK(give({{"venv", {userVenv("venv", workerPythonVersion())}}}));
        QCOMPARE(outcomeOf(job), "ok: 2.5");
        PAL_VERIFY_CONTAINS(outcomeOf(Job{"from tiny import large", job.environment}), "tiny 2.5");
        PAL_VERIFY_CONTAINS(refusalOf({{"venv", {userVenv("old", "3.8.10")}}}), "was made with Python 3.8, and");
        PAL_VERIFY_CONTAINS(refusalOf({{"venv", {QFileInfo(userFile("plain/x", "")).path()}}}), "no pyvenv.cfg");
    }

    void namesWhatIsWrongWithAnOption() {
        const QString one = userFile("one/same.csv", "");
        PAL_VERIFY_CONTAINS(refusalOf({{"attach", {"absent.csv"}}}), "--attach: There is no file or folder");
        PAL_VERIFY_CONTAINS(refusalOf({{"attach", {QFileInfo(one).path()}}}), "is a folder");
        PAL_VERIFY_CONTAINS(refusalOf({{"attach", {"..=" + one}}}), "cannot be a file's name");
        PAL_VERIFY_CONTAINS(refusalOf({{"attach", {one, userFile("two/same.csv", "")}}}), "Two files");
        QCOMPARE(accessFromOptions({{"attach", {userFile("a=b.csv", "")}}})->files.keys(), QStringList{"a=b.csv"});
        PAL_VERIFY_CONTAINS(refusalOf({{"allow-env", {"NOT_SET_HERE"}}}), "is not set");
        const QString withValue = refusalOf({{"allow-env", {"TOKEN=private"}}});
        QVERIFY(withValue.contains("only a variable's name") && !withValue.contains("private"));
    }
};

PAL_SUITE(FilesTest)
#include "files_test.moc"
