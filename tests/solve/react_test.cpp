#include "core/author/checker.h"
#include "core/author/example_edits.h"
#include "core/model/open_model.h"
#include "core/prompt/library.h"
#include "core/sandbox/notebook.h"
#include "core/solve/part.h"
#include "core/solve/react_text.h"
#include "core/solve/recording.h"
#include "core/trace/step.h"
#include "tests/support/scripted_server.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRandomGenerator>

using namespace pal;

class ReactTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    static QString turn(const QString& program) { return "Thought: Next.\n```python\n" + program + "\n```"; }

    static Recording recording(const QStringList& replies, const QString& settings = {}) {
        Recording made{"a test", "---\nmethod: react\n" + settings + "\n---\n{question}", {{"question", "How many?"}}};
        for (const QString& reply : replies) {
            made.replies << Reply{reply};
        }
        return made;
    }

    Solution play(const QStringList& replies, const QString& settings = {}) {
        const Recording source = recording(replies, settings);
        Problem problem = poseProblem(source).value();
        problem.trace = true;
        return QCoro::waitFor(solve(problem, replayOf(source), m_sandbox));
    }

    static QString seen(const Solution& solution, qsizetype at) {
        return observationOf(solution.attempts[at].execution, solution.attempts[at].program);
    }

    static qsizetype ownProcesses() {
        qsizetype count = 0;
        for (const QString& thread : QDir("/proc/self/task").entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QFile children("/proc/self/task/" + thread + "/children");
            count += children.open(QIODevice::ReadOnly) ? children.readAll().count(' ') : 0;
        }
        return count;
    }

private slots:
    void stateLastsInOneProcess() {
        const QString when = "import time\nstarted = time.time_ns()\nprint(started)";
        const Solution solution = play({turn(when), turn("started"), "Thought: Done.\nFinal answer: 24."});
        QCOMPARE(seen(solution, 1), seen(solution, 0));
        QCOMPARE(solution.result().answer, "24");
        QCOMPARE(solution.attempts[1].request.messages.last().text, "Observation: " + seen(solution, 0));
        QCOMPARE(countTries(solution.attempts), 1);
        QCOMPARE(firstTry(solution).round, 3);
    }

    void eachTurnHasATraceOfItsOwn() {
        const Solution solution =
            play({turn("items = [1]\ndef half(n):\n\n\n    return 1 / n"), turn("items.append(half(2))\nhalf(0)")});
        const Execution& second = solution.attempts[1].execution;
        QCOMPARE(second.error->line, 2);
        QCOMPARE(second.trace->size(), 2U);
        trace::Cursor cursor(*second.trace);
        cursor.seek(0);
        QCOMPARE(describeStep(cursor, {}, 100).changes.at(0).value, "[1, 0.5]");

        Job job = jobOf(solution.attempts[1], {});
        job.probe = Probe{0, "len(items)"};
        QCOMPARE(m_sandbox.runAndWait(job).answer, "2");
    }

    void aTurnIsNotBlamedForNumbersThatItLeavesOut() {
        const Solution solution = play({turn("boxes = 4\nprint(boxes)")});
        const QList<Link> links = linksOf(solution.attempts[0], "How many eggs are in 4 boxes of 6 eggs?");
        QCOMPARE(links.size(), 2);
        QVERIFY(links[1].uses.isEmpty() && links[1].minor && solution.attempts[0].hints.isEmpty());
    }

    void anErrorIsAnObservation() {
        const Solution solution =
            play({turn("a = 1\nprint('so far')\nb = c"), "Hm.", turn("print(a)"), "Final answer: 1"});
        QCOMPARE(seen(solution, 0), "so far\nNameError: name 'c' is not defined\nLine 3: b = c");
        PAL_VERIFY_CONTAINS(seen(solution, 1), "Final answer");
        QCOMPARE(seen(solution, 2), "1");
        QCOMPARE(countTries(solution.attempts), 3);
        QVERIFY(!firstTry(solution).execution.answer);
    }

    void variablesOutlastATurnThatEndsItsProcess() {
        for (const QString fatal : {"while True: pass", "x = bytearray(1 << 30)", "while True: print('x' * 9999)"}) {
            const Solution solution = play({turn("a = 1"), turn("a = 2\n" + fatal), turn("a + 10")}, "timeout: 1");
            PAL_VERIFY_CONTAINS(seen(solution, 1), "as they were before");
            QCOMPARE(seen(solution, 2), "11");
        }
    }

    void aLongObservationIsCut() {
        const QString observation = seen(play({turn("print('a' * 5000 + 'z')")}), 0);
        PAL_VERIFY_CONTAINS(observation, "3002 characters are left out");
        QVERIFY(observation.size() < maxObservationCharacters + 100 && observation.endsWith('z'));
    }

    void aMadeUpObservationIsCutOff() {
        for (const QString invention : {"\nObservation: 99\nFinal answer: 99", "\n\n**Observation 1:** 99",
                                        "\nFinal answer: 99", "\nThought: It gave 99.\n```python\nprint(99)\n```"}) {
            test::ScriptedServer server;
            server.replyWith({turn("print(6 * 7)") + invention, "Final answer: 42"});
            const Solution solution = QCoro::waitFor(solve(
                poseProblem(recording({})).value(), openModel({"openai:m", server.baseUrl()}).value(), m_sandbox));
            QCOMPARE(solution.result().answer, "42");
            QVERIFY(!solution.attempts[0].reply.text.contains("99") && !server.requests()[1].prompt().contains("99"));
        }
    }

    void theLimitEndsIt() {
        const Solution solution = play({turn("1"), turn("2"), "Final answer: 3"}, "turns: 2");
        QCOMPARE(solution.attempts.size(), 2);
        QCOMPARE(solution.result().error->type, "TurnLimit");
        PAL_VERIFY_CONTAINS(solution.attempts[1].request.messages.last().text, "last turn");
    }

    void toolsAndAnAnswerRule() {
        const QString settings = "answer: var:total\ntools: |\n  def twice(n):\n      return 2 * n";
        const Solution solution = play({turn("answer = twice(4)"), turn("total = twice(answer)")}, settings);
        QCOMPARE(solution.result().answer, "16");
        QVERIFY(solution.deciding().hints.isEmpty());
        PAL_VERIFY_CONTAINS(play({turn("1"), turn("2")}, "tools: 1 / 0").result().error->message, "tools failed");
    }

    void aFinalAnswerOfTheWrongTypeGoesBack() {
        QCOMPARE(play({"Final answer: 2.5", "Final answer: 3"}, "answer_type: int").result().answer, "3");
    }

    void samplesKeepTheirOwnVariablesAndReplay() {
        const QStringList replies{turn("a = 1"), turn("a = 2"),     "Final answer: 2", turn("a"),
                                  turn("a"),     "Final answer: 1", "Final answer: 2"};
        const Solution solution = play(replies, "samples: 3");
        QCOMPARE(seen(solution, 3) + seen(solution, 4), "12");
        QCOMPARE(solution.result().answer, "2");
        QCOMPARE(withReplies({}, solution.attempts).replies.size(), replies.size());
    }

    void moreAtOnceThanAreKeptAllFinishAndLeaveFewProcesses() {
        const qsizetype before = ownProcesses();
        const Recording source = recording({turn("a = 20"), turn("answer = a + 1")}, "answer: var:answer");
        std::vector<QCoro::Task<Solution>> all;
        all.reserve(Notebook::maxKept + 6);
        while (all.size() < Notebook::maxKept + 6) {
            all.push_back(solve(poseProblem(source).value(), replayOf(source), m_sandbox));
        }
        for (QCoro::Task<Solution>& task : all) {
            QCOMPARE(QCoro::waitFor(task).result().answer, "21");
        }
        QVERIFY(ownProcesses() <= before + 2 * std::max(2, QThread::idealThreadCount()));
    }

    void theCheckerMendsAWrongObservation() {
        const QString text = readTemplateText("react").value();
        const QString wrong = QString(text).replace("Observation: 25", "Observation: 26\nor so");
        const CheckReport report = Checker(m_sandbox).check(wrong);
        QCOMPARE(report.examples.size(), 3);
        QCOMPARE(report.flaws.size(), 1);
        QCOMPARE(edited(wrong, report.flaws[0].fix->edit), text);
    }

    void aBlankExamplePassesInEitherLayout() {
        for (const QString& text :
             {readTemplateText("react").value(), QString("---\nmethod: react\n---\nQ: {question}\n")}) {
            const CheckReport report = Checker(m_sandbox).check(edited(text, addingBlank(text).value()));
            QVERIFY(report.flaws.isEmpty());
            QCOMPARE(report.examples.last().summary, "42");
        }
    }

    void noReplyYieldsBothAProgramAndAnAnswerOrKeepsAnObservation() {
        const QStringList pieces{"Thought: so",    "```python",       "```", "x = 1",
                                 "Observation: 7", "Final answer: 3", "",    "é"};
        QRandomGenerator random(7);
        for (int count = 0; count < 500; ++count) {
            QStringList lines;
            while (random.bounded(8) != 0) {
                lines << pieces[random.bounded(pieces.size())];
            }
            const QString reply = lines.join('\n');
            const TurnReply read = readTurn(reply);
            QVERIFY2(read.program.text.isEmpty() || !read.finalAnswer, qPrintable(reply));
            QVERIFY2(reply.contains("```") || !read.text.contains("Observation"), qPrintable(reply));
            QCOMPARE(readTurn(read.text).text, read.text);
        }
    }
};

PAL_SUITE(ReactTest)
#include "react_test.moc"
