#include "core/model/open_model.h"
#include "core/prompt/library.h"
#include "core/solve/extract.h"
#include "core/solve/recording.h"
#include "tests/support/scripted_server.h"
#include "tests/support/suite.h"

using namespace pal;
using test::Response;

class SolveTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Solution ask(const std::shared_ptr<Model>& model, const Template& source = loadTemplate("math").value(),
                 const QString& question = "How many?") {
        return QCoro::waitFor(solve(poseProblem(source, {{"question", question}}).value(), model, m_sandbox));
    }

    static std::shared_ptr<Model> saying(const QList<Reply>& replies) {
        return replayOf({.model = "a test", .inputs = {{"question", "How many?"}}, .replies = replies});
    }

    static QString outcomes(const Solution& solution) {
        QStringList names;
        for (const Attempt& attempt : solution.attempts) {
            names << outcomeName(attempt.execution.outcome);
        }
        return names.join(' ');
    }

private slots:
    void samplesVoteAfterTheirRepairs() {
        const Template source = parseTemplate("---\nsamples: 3\n---\n{question}").value();
        const Solution solution =
            ask(saying({{"answer = 7"}, {"answer = x"}, {"answer = 24"}, {"answer = 24.0"}}), source);
        QCOMPARE(outcomes(solution), "ok runtime_error ok ok");
        QCOMPARE(solution.attempts[3].request.sample, 1);
        QCOMPARE(solution.result().answer, "24.0");
        QCOMPARE(solution.votes[0].attempts, QList<qsizetype>({3, 2}));
        QCOMPARE(solution.attempts[0].request.sampling.temperature, 0.7);
        QCOMPARE(ask(saying({{"answer = 1"}, {"answer = 2"}}), source).result().answer, "1");
    }

    void aSampleThatGotNoReplyDecidesOnlyIfItCouldHaveChangedTheVote() {
        const Recording source{"a test", "---\nsamples: 3\n---\n{question}", {{"question", "How many?"}}};
        for (const auto& [second, outcome] :
             {std::pair{"answer = 1", Outcome::Ok}, {"answer = 2", Outcome::ModelError}}) {
            test::ScriptedServer server;
            server.respondWith({Response::chat("answer = 1"), Response::error(400, "No."), Response::chat(second)});
            const Solution solution =
                ask(openModel({"openai:m", server.baseUrl()}).value(), parseTemplate(source.templateText).value());
            QCOMPARE(solution.result().outcome, outcome);
            const Solution again =
                ask(replayOf(withReplies(source, solution.attempts)), parseTemplate(source.templateText).value());
            QCOMPARE(outcomes(again), outcomes(solution));
            QCOMPARE(again.result().outcome, outcome);
        }
    }

    void anAnswerOfTheWrongTypeGoesBackForRepair() {
        const Solution solution = ask(saying({{"answer = 3.25"}, {"answer = 4"}}),
                                      parseTemplate("---\nanswer_type: int\n---\n{question}").value());
        QCOMPARE(outcomes(solution), "invalid_answer ok");
        PAL_VERIFY_CONTAINS(solution.attempts[1].request.messages.last().text, "3.25");
    }

    void anInventedNextQuestionIsNotRun() {
        for (const auto& [text, reply] : std::initializer_list<std::pair<QString, QString>>{
                 {"# Question 1: a\nanswer = 1\n\n# Question 2: {question}\n",
                  "answer = 24\n\n# Question 3: b\nanswer = 99"},
                 {"Question:\na\nanswer = 1\n\nQuestion:\n{question}\n", "answer = 24\n\nQuestion:\nb\nanswer = 99"},
                 {"def solution():\n    '''{question}'''\n",
                  "    return 24\n\ndef solution():\n    '''b'''\n    return 99"}}) {
            QCOMPARE(ask(saying({{reply}}), parseTemplate(text).value()).result().answer, "24");
        }
    }

    void proseRunsNothing() {
        const Template source = parseTemplate("---\nmethod: cot\n---\n{question}").value();
        const Solution solution =
            ask(saying({{"So 3 and", true}, {"<think>The answer is 1.</think>\nx = 2\nThe answer is 5."}}), source);
        QCOMPARE(outcomes(solution), "truncated ok");
        QCOMPARE(solution.result().answer.value() + solution.deciding().program, "5");
        QVERIFY(!solution.attempts[1].request.messages.last().text.contains("Python"));
    }

    void repairsEveryKindOfFailure_data() {
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("told");
        QTest::newRow("name") << "a = 1\nanswer = b" << "runtime_error"
                              << "NameError: name 'b' is not defined\nLine 2: answer = b";
        QTest::newRow("syntax") << "a = = 1" << "syntax_error" << "Line 1: a = = 1";
        QTest::newRow("module") << "import requests" << "denied" << "'requests' is not available";
        QTest::newRow("time") << "a = 1\nwhile a: pass" << "timeout" << "Line 2: while a: pass";
        QTest::newRow("memory") << "a = [0] * 10**10" << "memory" << "512 MB";
        QTest::newRow("no answer") << "a = 1" << "no_answer" << "`answer`";
        QTest::newRow("no program") << "It is seven." << "no_program" << "no Python program";
    }
    void repairsEveryKindOfFailure() {
        QFETCH(QString, reply);
        QFETCH(QString, outcome);
        QFETCH(QString, told);
        Template source = loadTemplate("math").value();
        source.environment.limits.seconds = outcome == "timeout" ? 0.3 : 10;
        const Solution solution = ask(saying({{reply}, {"answer = 7"}}), source);
        QCOMPARE(outcomes(solution), outcome + " ok");
        const QList<Message>& first = solution.attempts[0].request.messages;
        const QList<Message>& repair = solution.attempts[1].request.messages;
        QVERIFY(repair.first(first.size()) == first);
        PAL_VERIFY_CONTAINS(repair[first.size()].text, reply);
        PAL_VERIFY_CONTAINS(repair.last().text, told);
        PAL_VERIFY_CONTAINS(repair.last().text, "How many?");
    }

    void keepsEveryAttemptUpToTheLimit() {
        QCOMPARE(outcomes(ask(saying({{"a = 1"}, {"a = b"}, {"No."}, {"answer = 1"}}))),
                 "no_answer runtime_error no_program");
        QCOMPARE(outcomes(ask(saying({{"a = b"}}))), "runtime_error");
        QCOMPARE(outcomes(ask(saying({}))), "model_error");
    }

    void runsACutReplyOnlyIfItsProgramEnded() {
        QCOMPARE(outcomes(ask(saying({{"answer = 12", true}, {"```python\nanswer = 123\n```\nSo", true}}))),
                 "truncated ok");
    }

    void usesTheTemplatesRepairWordingAndPreload() {
        const Template source =
            parseTemplate("---\nrepair: 'Fix {program} for {question}'\npreload: from math import pi\n---\n{question}")
                .value();
        const Solution solution = ask(saying({{"a = '{question}'"}, {"answer = round(pi)"}}), source);
        QCOMPARE(solution.attempts[1].request.messages.last().text, "Fix a = '{question}' for How many?");
        QVERIFY(solution.result().answer == "3");
        QCOMPARE(solution.result().preloaded, QStringList{"pi"});
    }

    void asksNoRepairForWhatTheModelCannotMend() {
        QCOMPARE(outcomes(ask(saying({{"answer = 1"}, {"answer = 2"}}),
                              parseTemplate("---\npreload: 1 / 0\n---\n{question}").value())),
                 "runtime_error");
        test::ScriptedServer server;
        server.respondWith({Response::chat("a = b"), Response::error(401, "Bad key.")});
        QCOMPARE(outcomes(ask(openModel({"openai:m", server.baseUrl()}).value())), "runtime_error model_error");
    }

    void aRealLocalModelWritesAProgramThatRuns() {
        const auto model = openModel({"local:" + besideProgram("../models/test-model.gguf")});
        PAL_VERIFY_OK(model);
        Template source = parseTemplate(starterTemplate()).value();
        source.maxTokens = 120;
        const Solution solution = ask(*model, source, "A box holds 9 pens. How many pens are in 6 boxes?");
        QVERIFY2(solution.result().answer == "54",
                 qPrintable(outcomes(solution) + '\n' + solution.attempts.last().reply.text));
    }
};

PAL_SUITE(SolveTest)
#include "solve_test.moc"
