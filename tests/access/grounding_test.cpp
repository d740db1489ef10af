#include "core/access/libraries.h"
#include "core/author/checker.h"
#include "core/solve/grounding.h"
#include "core/solve/solve.h"
#include "tests/access/giving.h"

#include <QRandomGenerator>

using namespace pal;
using namespace pal::test;

namespace {

QString sent(const QString& text) {
    const auto problem =
        parseTemplate(text).and_then([](const Template& source) { return poseProblem(source, {{"question", "Q"}}); });
    return problem ? requestText(problem->request.messages) : problem.error().message;
}

QString grounded(const QString& settings) {
    return sent("---\ngrounding: true\n" + settings + "\n---\n{environment}\n{question}");
}

} // namespace

class GroundingTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setAccess({}); }

    void givesTheVersionsThatProgramsGet() {
        const QString text = grounded("modules: math, numpy, dateutil, imaginary");
        const QString truth = outcomeOf("import sys, numpy, dateutil\n"
                                        "f'Language: Python {sys.version.split()[0]}\\nLibraries: dateutil "
                                        "{dateutil.__version__}, numpy {numpy.__version__}'");
        QCOMPARE("ok: " + text, truth + "\nStandard modules: math\nFiles: none\nNetwork: none\nQ");
        PAL_VERIFY_OK(give({{"venv", {userVenv("grounded", workerPythonVersion(), "3.1")}}}));
        PAL_VERIFY_CONTAINS(grounded("modules: tiny"), "Libraries: tiny 3.1\n");
    }

    void describesFilesAndGrantsButNoValues() {
        qputenv("REGION", "private");
        const QString sales = userFile("sales.csv", "\xef\xbb\xbfid;\"unit; price\";{question}\r\nprivate;2;3\n");
        const QString shop = userDatabase("shop.db", "CREATE TABLE a (n INTEGER, [the day]); CREATE TABLE b (t TEXT)");
        PAL_VERIFY_OK(give({{"attach", {sales, shop}}, {"allow-env", {"REGION"}}, {"allow-host", {"localhost:9"}}}));
        const QString settings = "files:\n  sales.csv: {description: One row a sale}\n  more.csv:";
        const QString text = grounded(settings);
        PAL_VERIFY_CONTAINS(text, "- sales.csv: CSV, separated by \";\", with the columns id, \"unit; price\", "
                                  "\"{question}\". One row a sale\n- more.csv: not attached\n");
        PAL_VERIFY_CONTAINS(text, "- shop.db: an SQLite database with the tables a(n INTEGER, \"the day\"); b(t TEXT)");
        PAL_VERIFY_CONTAINS(text, "os.environ: REGION\n");
        PAL_VERIFY_CONTAINS(text, "for localhost:9\n");
        QVERIFY(!text.contains("private"));
        userFile("sales.csv", "other,\"a\"\"b\"\n");
        PAL_VERIFY_CONTAINS(grounded(settings), "CSV with the columns other, \"a\\\"b\".");
    }

    void listsToolsWithoutTheirBodies() {
        Template source;
        source.environment.tools = "def rate(a: str,\n         b: dict = {1: 2}) -> float:  # note\n"
                                   "    '''Euros for one.'''\n    def inner(): pass\n    return 99\n"
                                   "def _hidden(): pass\ndef bare(x): return 99\n";
        const QString text = describeEnvironment(source);
        QCOMPARE(text.section("defined:\n", 1),
                 "def rate(a: str,\n         b: dict = {1: 2}) -> float:\n    '''Euros for one.'''\ndef bare(x): ...");

        const QStringList pieces{"def ", "f", "(", ")", ":", "\n", "'''", "#", " ", "[", "f'{", "\\"};
        QRandomGenerator random(3);
        for (int round = 0; round < 500; ++round) {
            source.environment.tools.clear();
            for (int count = 0; count < 12; ++count) {
                source.environment.tools += pieces[random.bounded(pieces.size())].toStdString();
            }
            QVERIFY(describeEnvironment(source).startsWith("Language: Python"));
        }
    }

    void leavesOtherTemplatesAsTheyWere() {
        QCOMPARE(sent("In {environment}: {question}"), "In {environment}: Q");
        QCOMPARE(sent("---\ninputs: {environment: {default: a lab}}\n---\nIn {environment}: {question}"),
                 "In a lab: Q");
        const CheckReport report = Checker(sharedSandbox()).check("In {environment}: {question}");
        PAL_VERIFY_CONTAINS(report.flaws.value(0).message, "grounding: true");
    }

    void refusesBadSettings() {
        PAL_VERIFY_CONTAINS(sent("---\ngrounding: true\n---\n{question}"), "the text has none");
        PAL_VERIFY_CONTAINS(grounded("inputs: environment"), "no input can have that name");
        for (const char* files : {"/etc/hosts", "../a.csv", "[a, a]", "['']", "{a: {path: /etc/hosts}}", "{a: b}"}) {
            PAL_VERIFY_CONTAINS(grounded(QString("files: ") + files), "“files” must be");
        }
        PAL_VERIFY_CONTAINS(grounded("allow_host: localhost"), "is not a setting");
    }

    void runsExamplesOnTheirOwnFiles() {
        PAL_VERIFY_OK(give({{"attach", {userFile("n.txt", "99")}}}));
        const QString text =
            "---\ngrounding: true\nfiles:\n  n.txt:\n    example: '7'\n  unused.db:\n---\n{environment}\n\n"
            "Q: a\nanswer = open('n.txt').read()\n%% expect: 7\n\nQ: {question}";
        const CheckReport report = Checker(sharedSandbox()).check(text);
        QCOMPARE(report.flaws.value(0).message, "");
        QCOMPARE(report.examples.value(0).state, ExampleResult::State::Passed);
        PAL_VERIFY_OK(give({{"attach", {userFile("n.txt", "99"), userFile("unused.db", "")}}}));
        QCOMPARE(outcomeOf(Job{"open('n.txt').read()", parseTemplate(text)->environment}), "ok: 99");
    }
};

PAL_SUITE(GroundingTest)
#include "grounding_test.moc"
