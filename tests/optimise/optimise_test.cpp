#include "core/author/checker.h"
#include "core/eval/regrade.h"
#include "core/model/prices.h"
#include "core/optimise/advice.h"
#include "core/optimise/candidates.h"
#include "core/optimise/report.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/library.h"
#include "tests/eval/running.h"
#include "tests/optimise/pupil.h"

#include <QRandomGenerator>

using namespace pal;
using namespace pal::test;
using namespace pal::optimising;

class OptimiseTest : public QObject {
    Q_OBJECT

    std::optional<ScriptedServer> m_server;
    std::optional<RunStore> m_store;

    static RowSource rowsIn(const QString& path) { return rowsOfFile({{path}}); }

    Goal goal(const QString& name = "math") {
        return {.settings = {name, *readTemplateText(name), {"openai:pupil", m_server->baseUrl()}},
                .datasetName = "pupil",
                .rows = rowsIn(pupil::dataset(1, 300))};
    }
    Result<Optimised> attempt(const Goal& goal, const Optimising& how = {}) {
        return QCoro::waitFor(startOptimising(*m_store, goal)).and_then([&](const Pursuit& pursuit) {
            return QCoro::waitFor(optimise(*m_store, pursuit, how));
        });
    }
    Optimised resultOf(const Goal& goal, const Optimising& how = {}) {
        const Result<Optimised> result = attempt(goal, how);
        QTest::qVerify(result.has_value(), "result", whyNot(result).constData(), __FILE__, __LINE__);
        return result.value_or(Optimised());
    }
    QString whyRefused(const Goal& goal) { return refusal(startOptimising(*m_store, goal)); }
    int calls() { return static_cast<int>(m_server->requests().size()); }

    static QSet<int> numbersOf(const Portion& part) {
        QSet<int> numbers;
        for (const StoredRow& stored : part) {
            numbers << stored.row.number;
        }
        return numbers;
    }

private slots:
    void init() {
        useFreshHome();
        m_store.emplace();
        m_server.emplace();
        m_server->respondBy(pupil::reply);
    }

    void findsTheExamplesThatAreMissing_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("programs") << "math";
        QTest::newRow("chains of thought") << "math-cot";
    }
    void findsTheExamplesThatAreMissing() {
        QFETCH(QString, name);
        const Optimised result = resultOf(goal(name));
        QVERIFY(result.test);
        PAL_VERIFY_CONTAINS(result.pick.text, "lawn");
        PAL_VERIFY_CONTAINS(result.pick.text, "tram");
        PAL_VERIFY_CONTAINS(headlineOf(result), "is better, and that is unlikely to be chance");
        QVERIFY(result.test->broken.isEmpty());
        QCOMPARE(result.test->paired(), result.pick.testRows);
        QCOMPARE(result.paid.calls, calls());
        QVERIFY(calls() <= 300);

        // Halving gave most candidates only some of the rows.
        const QList<Standing>& standings = result.pick.standings;
        QVERIFY(standings.size() > 3);
        QCOMPARE(std::ranges::count(standings, standings.first().rows, &Standing::rows), 2);

        const QList<Run> runs = got(m_store->runs());
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs.first().settings.templateName, name + " (optimised)");
        QCOMPARE(runs.first().settings.templateText, result.pick.text);
        Sandbox sandbox;
        QCOMPARE(Checker(sandbox).check(result.pick.text).count(Flaw::Severity::Error), 0);
    }

    void theSearchNeverSeesATestRow() {
        Goal wanted = goal();
        wanted.instructions = true;
        const Split split = *got(startOptimising(*m_store, wanted)).split;
        const Optimised result = resultOf(wanted);
        for (const ReceivedRequest& request : m_server->requests().first(calls() - 2 * result.pick.testRows)) {
            const QString prompt = request.prompt();
            const auto isShown = [&](const StoredRow& stored) {
                return prompt.contains(stored.row.inputs.value("question"));
            };
            QVERIFY(std::ranges::none_of(split.test, isShown));
            // A validation row is only ever the question.
            QCOMPARE(std::ranges::count_if(split.validation, isShown),
                     numbersOf(split.validation).contains(pupil::askedIn(request)) ? 1 : 0);
        }
    }

    void splitsBySeedWithNoQuestionInTwoParts() {
        Goal wanted = goal();
        const Split first = *got(startOptimising(*m_store, wanted)).split;
        QCOMPARE((numbersOf(first.training) + numbersOf(first.validation) + numbersOf(first.test)).size(), 300);
        QCOMPARE(first.test.size(), 100);
        wanted.budget.calls = 900;
        QCOMPARE(got(startOptimising(*m_store, wanted)).split->digest, first.digest);
        wanted.seed = 2;
        QVERIFY(numbersOf(got(startOptimising(*m_store, wanted)).split->test) != numbersOf(first.test));

        QByteArray shouted = contentOf(pupil::dataset(291, 310)).toUpper().replace(" ", "  ");
        wanted.test = rowsIn(scratchFile("shouted.csv", shouted));
        const Split second = *got(startOptimising(*m_store, wanted)).split;
        QCOMPARE(second.test.size(), 20);
        QCOMPARE(second.training.size() + second.validation.size(), 290);
        PAL_VERIFY_CONTAINS(second.notes.join(' '), "repeating another's question, or an example's: 10");
    }

    void leavesOutRowsWhoseLabelIsDoubted() {
        const Goal wanted = goal();
        const Plan plan{"few", rowsIn(pupil::dataset(1, 2)), {wanted.settings}};
        const RunId run = got(startRuns(*m_store, plan)).first().run;
        got(markLabel(*m_store, run, 2, {.doubtful = true}));
        const Split split = *got(startOptimising(*m_store, wanted)).split;
        const QSet<int> all = numbersOf(split.training) + numbersOf(split.validation) + numbersOf(split.test);
        QCOMPARE(all.size(), 299);
        QVERIFY(!all.contains(2));
    }

    void prefersExamplesWithoutHintsThatCoverTheFailures() {
        const auto found = [](int number, bool hasHints) {
            return Found{number, {{{"question", pupil::question(number)}}}, hasHints};
        };
        QStringList asked;
        for (int number = 1; number <= 12; ++number) {
            asked << pupil::question(number);
        }
        // Three lawns and a tram have failed. 4 is a sum, 5 and 9 are lawns, and 6 and 10 are trams.
        const QStringList failed{pupil::question(1), pupil::question(13), pupil::question(17), pupil::question(2)};
        QList<int> rows;
        for (const Found& one :
             bestCover({found(4, false), found(6, true), found(10, false), found(5, false), found(9, false)}, failed,
                       asked, 5)) {
            rows << one.row;
        }
        QCOMPARE(rows.first(2), QList({5, 10}));
        QCOMPARE(rows.last(), 6);
    }

    void asksFailuresAgainForExamplesOfTheirKind() {
        m_server->respondBy([](const ReceivedRequest& request) {
            const int number = pupil::askedIn(request);
            const bool knows = request.json()["temperature"].toDouble() > 0 || request.prompt().count("lawn is") > 1;
            return Response::chat(
                QString("answer = %1 * %2").arg(1000 + number).arg(number % 4 == 1 && knows ? 7 : 0.5));
        });
        const Optimised result = resultOf(goal());
        QVERIFY(result.test && !result.test->fixed.isEmpty());
    }

    void trainsLongerWhenRightRepliesAreRare() {
        m_server->respondBy([](const ReceivedRequest& request) {
            return pupil::askedIn(request) % 12 == 0 ? pupil::reply(request) : Response::chat("answer = 0.5");
        });
        Goal wanted = goal();
        wanted.budget.calls = 160;
        const Optimised result = resultOf(wanted);
        QVERIFY(result.pick.trainingRows > 160 / 4);
        QVERIFY(result.pick.examplesFound > 1);
    }

    void triesTheModelsAdvice() {
        Goal wanted = goal();
        wanted.instructions = true;
        const Optimised result = resultOf(wanted);
        PAL_VERIFY_CONTAINS(result.pick.text,
                            "program only.\nWhat stays over is the remainder of a division.\n\nuser:");
        QCOMPARE(result.test->after.score.count(Verdict::Right), result.pick.testRows);
        QVERIFY(calls() <= 300);
    }

    void adviceChangesNothingElse() {
        const QStringList pieces{"Q:",  "user:", "system:", "%% expect: 3", "%%- ",       "---", "{question}",
                                 "```", "\n",    " ",       "Count.",       "answer = 1", "#"};
        const QStringList texts{*readTemplateText("math"), "user:\nQ: {question}\n",
                                "---\nattempts: 2\n---\n{question}", "Q: One?\nanswer = 1\n\nQ: {question}\n"};
        QRandomGenerator random(7);
        for (const QString& text : texts) {
            const Template before = *parseTemplate(text);
            QVERIFY(
                requestText(parseTemplate(withAdvice(text, "Count twice.").value())->turns).contains("Count twice."));
            for (int round = 0; round < 100; ++round) {
                QString reply;
                for (int left = random.bounded(4); left >= 0; --left) {
                    reply += pieces[random.bounded(pieces.size())];
                }
                const Template after = *parseTemplate(withAdvice(text, reply).value_or(text));
                QCOMPARE(after.attempts, before.attempts);
                QCOMPARE(after.hasRoles, before.hasRoles);
                QCOMPARE(transcript(after.turns).count("{question}"), 1);
                QVERIFY(after.turns.last().text.endsWith(before.turns.last().text));
            }
        }
    }

    void saysSoWhenNothingBeatsTheOriginal() {
        m_server->respondBy([](const ReceivedRequest& request) {
            return Response::chat(QString("answer = %1 + 7").arg(1000 + pupil::askedIn(request)));
        });
        const Optimised result = resultOf(goal());
        QVERIFY(!result.test && result.pick.text.isEmpty() && result.pick.standings.size() > 1);
        PAL_VERIFY_CONTAINS(headlineOf(result), "Nothing beat the original");
        QVERIFY(got(m_store->runs()).isEmpty());
    }

    void stopsEarlyWhenNoGainCouldShow() {
        Goal wanted = goal();
        wanted.settings.check = "def check(answer, target):\n    return True";
        const Optimised result = resultOf(wanted);
        PAL_VERIFY_CONTAINS(result.pick.notes.join(' '), "every validation row right");
        QCOMPARE(calls(), result.pick.trainingRows + result.pick.standings.first().rows);
    }

    void neverPassesItsBudget_data() {
        QTest::addColumn<int>("budget");
        QTest::addColumn<int>("repairsFrom");
        QTest::newRow("the least") << 42 << 1000;
        QTest::newRow("repairs throughout") << 200 << 0;
        QTest::newRow("repairs in the race") << 120 << 45;
        QTest::newRow("repairs in the test") << 120 << 80;
    }
    void neverPassesItsBudget() {
        QFETCH(int, budget);
        QFETCH(int, repairsFrom);
        m_server->respondBy([&](const ReceivedRequest& request) {
            const bool slips = calls() > repairsFrom && request.prompt().count("unheard_of") < 3;
            return slips ? Response::chat("answer = unheard_of") : pupil::reply(request);
        });
        Goal wanted = goal();
        wanted.budget.calls = budget;
        const Optimised result = resultOf(wanted);
        QVERIFY(calls() <= budget);
        QCOMPARE(result.paid.calls, calls());
        if (repairsFrom == 80) {
            PAL_VERIFY_CONTAINS(findingsOf(result).join(' '), "The budget ran out during the test");
        } else if (repairsFrom == 0) {
            QCOMPARE(result.test.value().paired(), result.pick.testRows);
        }
    }

    void neverPassesItsBudgetInMoney() {
        Goal wanted = goal();
        wanted.budget = {5000, 0.004};
        PAL_VERIFY_CONTAINS(whyRefused(wanted), "has no price");
        PAL_VERIFY_OK(setPrice("openai:pupil", Price{0, 1}));
        wanted.settings.templateText = *withSetting(wanted.settings.templateText, "max_tokens", "500");
        const Optimised result = resultOf(wanted, {.jobs = 32});
        QVERIFY(result.test && result.test->paired() == result.pick.testRows);
        // The server counts a token for every 5 characters, which makes 9 or 10 for each of these replies.
        QVERIFY(*result.paid.dollars > calls() * 9e-6 && *result.paid.dollars < calls() * 10e-6);
        QVERIFY(*result.paid.dollars > 0.002 && *result.paid.dollars <= 0.004);
        wanted.budget.dollars = 0.0001;
        PAL_VERIFY_CONTAINS(whyRefused(wanted), "too small");
    }

    void goesOnAfterAServerFails() {
        const Optimised whole = resultOf(goal(), {.jobs = 1});
        useFreshHome("again");
        m_store.emplace();
        const int before = calls();
        m_server->respondBy([&](const ReceivedRequest& request) {
            return calls() > before + 70 ? Response::error(401, "Bad key.") : pupil::reply(request);
        });
        QVERIFY(!attempt(goal()));
        m_server->respondBy([](const ReceivedRequest&) { return Response::error(400, "Overheated."); });
        PAL_VERIFY_CONTAINS(whyNot(attempt(goal())), "Overheated");
        m_server->respondBy(pupil::reply);
        const Optimised resumed = resultOf(goal());
        QCOMPARE(resumed.pick.text, whole.pick.text);
        QCOMPARE(resumed.paid.calls, whole.paid.calls);
    }

    void refusesWhatItCannotDo() {
        const auto why = [&](const std::function<void(Goal&)>& change) {
            Goal wanted = goal();
            change(wanted);
            return whyRefused(wanted);
        };
        const QString unlabelled = scratchFile("unlabelled.csv", "question\nOne?\nTwo?\n");
        const QString recording = scratchFile("replies.jsonl", "{\"question\": \"One?\", \"reply\": \"1\"}\n");
        PAL_VERIFY_CONTAINS(why([&](Goal& it) { it.rows = rowsIn(unlabelled); }), "No row has a label");
        PAL_VERIFY_CONTAINS(why([](Goal& it) { it.rows = rowsIn(pupil::dataset(1, 17)); }), "too few rows");
        PAL_VERIFY_CONTAINS(why([](Goal& it) { it.testRows = 101; }), "Only 100 rows");
        PAL_VERIFY_CONTAINS(why([](Goal& it) { it.budget.calls = 41; }), "need 42");
        PAL_VERIFY_CONTAINS(why([&](Goal& it) { it.settings.model = {"replay:" + recording}; }), "live model");
        PAL_VERIFY_CONTAINS(why([](Goal& it) { it.settings.templateText = "{question}"; }), "cannot be added");
        PAL_VERIFY_CONTAINS(why([](Goal& it) { it.settings.templateText = "---\nmethod: react\n---\nQ: {question}"; }),
                            "the method “react”");
        const Pursuit held = got(startOptimising(*m_store, goal()));
        PAL_VERIFY_CONTAINS(whyRefused(goal()), "under way already");
        QCOMPARE(calls(), 0);
    }
};

PAL_SUITE(OptimiseTest)
#include "optimise_test.moc"
