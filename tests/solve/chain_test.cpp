#include "core/access/giving.h"
#include "core/access/working_folder.h"
#include "core/author/checker.h"
#include "core/author/example_edits.h"
#include "core/prompt/library.h"
#include "core/solve/artifacts.h"
#include "core/solve/chain.h"
#include "core/solve/recording.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;

class ChainTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    static QString stage(const QString& name, const QString& takes = {}, const QString& settings = {}) {
        QString text =
            QString("%% stage: %1\n---\ninputs: [%2]\n%3\n---\nDo %1 for {question}").arg(name, takes, settings);
        for (const QString& value : takes.split(", ", Qt::SkipEmptyParts)) {
            text += " with {" + value + '}';
        }
        return text + '\n';
    }

    static QString chain(const QString& stages, const QString& settings = {}) {
        return "---\nmethod: chain\n" + settings + "\n---\n" + stages;
    }

    static Recording recording(const QString& text, const QStringList& replies) {
        Recording made{"a test", text, {{"question", "How many?"}}};
        for (const QString& reply : replies) {
            made.replies << Reply{reply};
        }
        return made;
    }

    Solution play(const QString& text, const QStringList& replies, const QList<Attempt>& settled = {}) {
        const Recording source = recording(text, replies);
        return QCoro::waitFor(solveChain(poseProblem(source).value(), replayOf(source), m_sandbox, {}, {}, settled));
    }

    static QString story(const QList<Attempt>& attempts) {
        QStringList parts;
        for (const Attempt& attempt : attempts) {
            const Execution& execution = attempt.execution;
            parts << partTitle(attempt) + ": " + execution.answer.value_or(execution.error.value_or(Fault()).type);
        }
        return parts.join("; ");
    }

private slots:
    void cleanup() { setAccess({}); }

    void stagesRunInTheOrderOfTheirValuesAndRepairThemselves() {
        const Solution solution = play(chain(stage("total", "boxes") + stage("boxes")),
                                       {"answer = 4", "answer = boxs", "answer = boxes * 6"});
        QCOMPARE(story(solution.attempts), "boxes: 4; total: NameError; total, try 2: 24");
        QCOMPARE(solution.result().answer, "24");
        PAL_VERIFY_CONTAINS(solution.attempts[1].request.messages.last().text, "with 4");
        QCOMPARE(describeEffort(solution.attempts), "2 stages and 1 repair");
        QCOMPARE(countTries(solution.attempts), 2);
    }

    void aFailedStageEndsIt() {
        const Solution solution =
            play(chain(stage("a") + stage("b", "a"), "attempts: 1"), {"answer = x", "answer = 1"});
        QCOMPARE(story(solution.attempts), "a: NameError");
        QCOMPARE(solution.result().outcome, Outcome::RuntimeError);
    }

    void valuesKeepTheirTypes() {
        const QString text = chain(stage("a", {}, "outputs: {day: date, code: text, sizes: 'list[int]'}") +
                                   stage("b", "day, code, sizes"));
        const Solution solution =
            play(text, {"import datetime\nanswer = {'day': datetime.date(2024, 3, 1), 'code': '7', 'sizes': [1, 2]}",
                        "answer = (day.month, code, sum(sizes))"});
        QCOMPARE(solution.result().answer, "(3, '7', 3)");
    }

    void aTypedValueArrivesAsThatTypeHoweverItWasSpelled() {
        const QString text =
            chain(stage("a", {}, "answer_type: bool") + stage("n", {}, "answer_type: integer") + stage("b", "a, n"));
        QCOMPARE(play(text, {"answer = 'no'", "answer = '1,200'", "answer = (a, n)"}).result().answer, "(False, 1200)");
    }

    void aValueIsNeverCode() {
        const QString odd = "answer = '\"]; print(1) #\\\\\\n{question} é'";
        const Solution solution = play(chain(stage("a") + stage("b", "a")), {odd, "answer = a"});
        QCOMPARE(solution.result().answer, solution.attempts[0].execution.answer);
    }

    void theTypeThatIsTakenIsAskedOfTheGiver() {
        const QString text = chain(stage("a") + "%% stage: b\n---\ninputs: {a: integer}\n---\n{question} {a}");
        QCOMPARE(story(play(text, {"answer = 2.5", "answer = 3", "answer = a + 1"}).attempts),
                 "a: InvalidAnswer; a, try 2: 3; b: 4");
    }

    void aTableIsPassedWholeWithItsTypes() {
        const Solution solution = play(chain(stage("rows") + stage("b", "rows"), "timeout: 60"),
                                       {"import pandas as pd\nanswer = pd.DataFrame({'code': ['007', 'NA'] * 1000, "
                                        "'day': pd.Timestamp(2024, 3, 1)})",
                                        "answer = (len(rows), list(rows.code[:2]), rows.day[0].month)"});
        QCOMPARE(story(solution.attempts), "rows: 2000 rows of code, day; b: (2000, ['007', 'NA'], 3)");
        PAL_VERIFY_CONTAINS(solution.attempts[1].request.messages.last().text, "Types: code object, day datetime64");
    }

    void aStageMayBeShippedOrTakeTurns() {
        const QString text = chain(stage("a", {}, "method: react") + "%% stage: b uses math\nDouble {a}.");
        const Solution solution = play(text, {"```python\nprint(4)\n```", "Final answer: 4", "answer = a * 2"});
        QCOMPARE(story(solution.attempts), "a, turn 1: ; a, turn 2: 4; b: 8");
        QCOMPARE(solution.attempts[2].request.messages.last().text, "Q: Double 4.");
    }

    void samplesVoteInEachStage() {
        const Solution solution =
            play(chain(stage("a") + stage("b", "a"), "samples: 3"),
                 {"answer = 1", "answer = 2", "answer = 2", "answer = 0", "answer = a", "answer = a"});
        QCOMPARE(solution.result().answer, "2");
        QCOMPARE(solution.votes[0].attempts, QList<qsizetype>({4, 5}));
    }

    void financeGradesTheValueAndGivesTheWords() {
        const Solution solution =
            play(readTemplateText("finance").value(), {"answer = 12.5", "It is a lot. Truly 99."});
        QCOMPARE(solution.result().answer, "12.5");
        QCOMPARE(solution.deciding().response, "It is a lot. Truly 99.");
    }

    void analysisCleansComputesAndDraws() {
        const QString text = readTemplateText("analysis").value();
        PAL_VERIFY_CONTAINS(test::whyNot(checkAttached(parseTemplate(text)->environment)), "data.csv");
        Access access;
        PAL_VERIFY_OK(attachFile(access, test::scratchFile("data.csv", "n\n1\n1\n5\n")));
        setAccess(access);
        const Solution solution = play(text, {"import pandas as pd\nanswer = pd.read_csv('data.csv').drop_duplicates()",
                                              "answer = clean.n.sum()", "clean.plot(title='N')"});
        QCOMPARE(story(solution.attempts), "clean: 2 rows of n; statistic: 6; chart: N");
        QCOMPARE(solution.result().answer, "6");
        QCOMPARE(artifactsOf(solution).last().name, "clean");
        QCOMPARE(artifactsOf(solution).first().kind, Artifact::Kind::Figure);
    }

    void anEditedTextKeepsOnlyTheStagesBeforeIt() {
        const QString text = chain(stage("a") + stage("b", "a") + stage("c", "b"));
        const Solution before = play(text, {"answer = 1", "answer = a + 1", "answer = b + 1"});
        const Solution after = play(QString(text).replace("Do b", "Make b"),
                                    {"answer = 100", "answer = a + 10", "answer = b + 20"}, before.attempts);
        QCOMPARE(story(after.attempts), "a: 1; b: 11; c: 31");
        QCOMPARE(after.attempts[0].execution.seconds, before.attempts[0].execution.seconds);
    }

    void anEditedProgramIsFollowedWithoutTheModel() {
        const Solution before =
            play(chain(stage("a") + stage("b", "a") + stage("c", "b", "method: direct"), "result: b"),
                 {"answer = 1", "answer = a + 1", "Two."});
        Attempt edited = before.attempts[0];
        edited.execution.answer = "7";
        QList<Attempt> later;
        const SolveListener listener{.onAttempted = [&](const Attempt& attempt) { later << attempt; }};
        QCoro::waitFor(followEdit(edited, before.attempts, nullptr, m_sandbox, listener, {}));
        QCOMPARE(story(later), "b: 8; c: NeedsModel");
    }

    void badInputIsRefusedWithItsLine_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::addColumn<int>("line");
        QTest::newRow("cycle") << chain(stage("z", "a") + stage("a", "b") + stage("b", "a")) << "a → b → a" << 11;
        QTest::newRow("itself") << chain(stage("a", "a")) << "a → a" << 5;
        QTest::newRow("value") << chain(stage("a") + stage("b", "c")) << "takes “c”" << 11;
        QTest::newRow("twice") << chain(stage("a") + stage("a")) << "is taken" << 11;
        QTest::newRow("name") << chain(stage("a b")) << "letters" << 5;
        QTest::newRow("result") << chain(stage("a"), "result: b") << "there is none" << 3;
        QTest::newRow("shipped") << chain("%% stage: a uses maths") << "not a built-in" << 5;
        QTest::newRow("nested") << chain("%% stage: a uses finance") << "itself be a chain" << 5;
        QTest::newRow("setting") << chain(stage("a", {}, "timeout: x")) << "Stage “a”: “timeout”" << 8;
        QTest::newRow("none") << chain("{question}") << "%% stage" << 2;
        QTest::newRow("outside") << chain("Hello\n" + stage("a")) << "in no stage" << 5;
        QTest::newRow("no chain") << "---\nresult: a\n---\n{question}" << "method: chain" << 2;
    }
    void badInputIsRefusedWithItsLine() {
        QFETCH(QString, text);
        const Result<Template> parsed = parseTemplate(text);
        QFETCH(QString, message);
        PAL_VERIFY_CONTAINS(test::whyNot(parsed), message);
        QTEST(parsed.error().line, "line");
    }

    void aLaterStagesFaultIsFoundBeforeAsking() {
        const QString text = chain(stage("a") + "%% stage: b\n---\ninputs: a\n---\n{question}");
        PAL_VERIFY_CONTAINS(test::whyNot(poseProblem(recording(text, {}))), "Stage “b”: The template has no {a}");
    }

    void theChainsInputsReachTheStagesThatListThem() {
        Recording source = recording(chain(stage("a", "unit"), "inputs: {unit: {default: km}}"), {});
        PAL_VERIFY_CONTAINS(poseProblem(source)->request.messages.last().text, "with km");
        source.templateText = chain(stage("a"), "inputs: unit");
        PAL_VERIFY_CONTAINS(test::whyNot(poseProblem(source)), "No stage lists “unit”");
    }

    void examplesBelongToTheirStages() {
        const QString text = readTemplateText("finance").value();
        const QString more =
            edited(text, adding(text, {{{"question", "Q?"}, {"compute", "3"}}, "So 4.", "3"}, "explain").value());
        const CheckReport report = Checker(m_sandbox).check(more);
        QCOMPARE(report.examples.size(), 7);
        QCOMPARE(report.flaws.size(), 1);
        QCOMPARE(more.split('\n')[report.flaws[0].line - 1], "%% expect: 3");
    }

    void anyWiringIsOrderedOrRefused() {
        QRandomGenerator random(3);
        for (int count = 0; count < 300; ++count) {
            QString stages;
            for (const QString name : {"a", "b", "c", "d"}) {
                stages += stage(name, QString("abcde").mid(random.bounded(8), 1));
            }
            const Result<Template> parsed = parseTemplate(chain(stages));
            QVERIFY(parsed || parsed.error().line > 0);
            QStringList given;
            for (const Stage& ordered : parsed ? parsed->chain->stages : QList<Stage>()) {
                QVERIFY2(ordered.takes.isEmpty() || given.contains(ordered.takes.first()), qPrintable(stages));
                given << ordered.name;
            }
        }
    }
};

PAL_SUITE(ChainTest)
#include "chain_test.moc"
