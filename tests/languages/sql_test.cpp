#include "core/runner/sql/csv_text.h"
#include "tests/languages/languages.h"

#include <QProcess>

#include <random>

using namespace pal;
using namespace pal::test;

namespace {

Execution sql(const QString& program) {
    return run(jobIn(Language::Sql, program));
}

QByteArray databaseFile() {
    const QString path = scratchPath("made.db");
    QFile::remove(path);
    QProcess::execute(PAL_PYTHON, {"-c",
                                   "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript("
                                   "'CREATE TABLE stock(n); INSERT INTO stock VALUES (3), (4)')",
                                   path});
    return contentOf(path);
}

} // namespace

class SqlTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setAccess({}); }

    void takesAStepForEachStatement() {
        attachOnly("pets.csv", "name,legs\nRex,4\n\"Tweety, Jr\",2\n");
        const Execution execution = sql("-- a ; comment\nCREATE TEMP TABLE t(x);\nINSERT INTO t VALUES (';');\n"
                                        "SELECT sum(legs)\nFROM pets; SELECT * FROM pets");
        QCOMPARE(summary(execution), "ok: name,legs\nRex,4\n\"Tweety, Jr\",2");
        QCOMPARE(stepsOf(execution),
                 QStringList({"2:", "3: rows changed = 1", "4: result = 6", "5: result = 2 rows × 2 columns"}));
        PAL_VERIFY_CONTAINS(execution.output, "name        legs\n----------  ----\nRex            4\n");
        QCOMPARE(execution.artifacts.value(0).bytes, execution.answer->toStdString() + '\n');
        QVERIFY(!execution.answerIsTraced());
    }

    void errorsNameTheirLine() {
        attachOnly("pets.csv", "name,leg count\nRex,4\n");
        const Execution misspelt = sql("SELECT 1;\nSELECT name,\n  \"legs\"\nFROM pets");
        QCOMPARE(summary(misspelt), "runtime_error: SQLError at 3");
        PAL_VERIFY_CONTAINS(message(misspelt), "pets(name, \"leg count\")");
        QCOMPARE(summary(sql("SELECT 1;\n\nSELEC 2")), "syntax_error: SyntaxError at 3");
        QCOMPARE(summary(sql("SELECT name FROM pets WHERE name = 'rex'")), "no_answer: NoAnswer at 1");
        QCOMPARE(summary(sql("CREATE TABLE mine(x)")), "no_answer: NoAnswer");
    }

    void keepsItsLimits() {
        const QString endless = "SELECT 1;\nWITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) ";
        Job job = jobIn(Language::Sql, endless + "SELECT count(*) FROM c");
        job.environment.limits = {.seconds = 1};
        QCOMPARE(summary(run(job)), "timeout: Timeout at 2");
        job = jobIn(Language::Sql, endless + "SELECT x, hex(zeroblob(9000)) FROM c ORDER BY -x");
        job.environment.limits = {.seconds = 60, .memoryMb = 32};
        QCOMPARE(summary(run(job)), "memory: MemoryError at 2");
        QCOMPARE(summary(sql("SELECT hex(zeroblob(9000000))")), "memory: AnswerLimit at 1");
    }

    void cannotChangeOrLeaveWhatIsAttached() {
        const QString other = scratchFile("other.db", databaseFile());
        for (const auto& [name, content] :
             {std::pair<QString, QByteArray>{"stock.csv", "n\n3\n4\n"}, {"shop #1?.db", databaseFile()}}) {
            const QString path = attachOnly(name, content);
            for (const QString& act : QStringList{
                     "DELETE FROM stock", "UPDATE stock SET n = 0", "INSERT INTO stock VALUES (1)", "DROP TABLE stock",
                     "ALTER TABLE stock RENAME TO x", "PRAGMA writable_schema = 1", "ATTACH '" + other + "' AS o",
                     "VACUUM INTO '" + scratchPath("copy.db") + "'", "SELECT load_extension('x')"}) {
                QCOMPARE(act + summary(sql(act)), act + "denied: PermissionError at 1");
            }
            for (int again = 0; again < 2; ++again) {
                QCOMPARE(
                    summary(sql("CREATE TABLE mine AS SELECT * FROM stock; CREATE TEMP VIEW v AS SELECT * FROM mine;"
                                "UPDATE mine SET n = n + 1; SELECT sum(n) FROM v")),
                    "ok: 9");
            }
            QCOMPARE(contentOf(path), content);
        }
        QVERIFY(!QFile::exists(scratchPath("copy.db")));
    }

    void seesAFileThatHasChanged() {
        attachOnly("n.csv", "n\n1\n");
        QCOMPARE(summary(sql("SELECT sum(n) FROM n")), "ok: 1");
        scratchFile("n.csv", "n\n1\n2\n");
        QCOMPARE(summary(sql("SELECT sum(n) FROM n")), "ok: 3");
    }

    void readsCsvAsPeopleSaveIt_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArray& content, const char* expected) {
            QTest::newRow(name) << content << expected;
        };
        row("mark and CRLF",
            "\xEF\xBB\xBF"
            "a,b\r\n1,x\r\n\r\n2,\r\n",
            "a INTEGER b TEXT|1 'x' 2 NULL");
        row("semicolons", "a;b\n1.234,5;\xE9\n2,25;y\n", "a REAL b TEXT|1234.5 'é' 2.25 'y'");
        row("thousands beside decimal commas", "a;b\n1.200;3,50\n950;4\n", "a INTEGER b REAL|1200 3.5 950 4.0");
        row("UTF-16",
            QByteArray("\xFF\xFE"
                       "a\0\t\0b\0\n\0"
                       "1\0\t\0x\0",
                       16),
            "a INTEGER b TEXT|1 'x'");
        row("money and gaps", "a,b\n\"$1,200\",5%\nNA,-2.5%\n", "a INTEGER b REAL|1200 5.0 NULL -2.5");
        row("codes", "a,b\n007,99999999999999999999\n12,1\n", "a TEXT b TEXT|'007' '99999999999999999999' '12' '1'");
        row("title", "Report\n\na,b\n1,5\" pipe\n2\n", "a INTEGER b TEXT|1 '5\" pipe' 2 NULL");
        row("sep", "sep=|\na|b\n1,5|\"x\ny\"", "a REAL b TEXT|1.5 'x\ny'");
        row("long row", "a,b\n1,2\n1,2\n1,2,3\n", "row 4 has 3 cells");
        row("open quote", "a,b\n1,\"x\n2,y\n", "none closes it");
        row("binary", QByteArray("a\0b", 3), "not text");
    }
    void readsCsvAsPeopleSaveIt() {
        QFETCH(QByteArray, content);
        QFETCH(QString, expected);
        attachOnly("t.csv", content);
        const Execution execution =
            sql("SELECT (SELECT group_concat(name || ' ' || type, ' ') FROM pragma_table_info('t'))"
                " || '|' || group_concat(quote(a) || ' ' || quote(b), ' ') FROM t");
        PAL_VERIFY_CONTAINS(execution.answer.value_or(message(execution)), expected);
    }

    void namesEveryColumn() {
        using Names = std::vector<std::string>;
        QCOMPARE(runner::CsvText(",a,A\n0,1,2\n").columns(), (Names{"column1", "a", "A_3"}));
        QCOMPARE(runner::CsvText("1,2.5\n3,4\n").columns(), (Names{"column1", "column2"}));
    }

    void anyQuotedCellsComeBack() {
        std::mt19937 chance(1);
        for (int round = 0; round < 300; ++round) {
            const char delimiter = ",;\t|"[chance() % 4];
            std::string text = std::string("a") + delimiter + "b\n";
            std::vector<std::string> cells(8, "x");
            for (std::size_t at = 0; at < cells.size(); ++at) {
                for (auto count = chance() % 4; count > 0; --count) {
                    cells[at] += std::string{'"', '\n', ' ', '1', delimiter}[chance() % 5];
                }
                text += '"' + QByteArray::fromStdString(cells[at]).replace('"', "\"\"").toStdString() + '"' +
                        (at % 2 == 0 ? delimiter : '\n');
            }
            std::vector<std::string> read;
            runner::CsvText(text).forEachRow(
                [&](runner::CsvText::Row row) { read.insert(read.end(), row.begin(), row.end()); });
            QVERIFY2(read == cells, text.c_str());
        }
    }
};

PAL_SUITE(SqlTest)
#include "sql_test.moc"
