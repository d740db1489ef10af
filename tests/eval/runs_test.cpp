#include "core/eval/causes.h"
#include "core/eval/comparison.h"
#include "core/eval/export.h"
#include "core/eval/merge.h"
#include "core/eval/question_table.h"
#include "core/eval/regrade.h"
#include "core/eval/row_divergence.h"
#include "core/eval/run_format.h"
#include "core/eval/series.h"
#include "core/eval/wording.h"
#include "core/model/prices.h"
#include "tests/eval/running.h"

#include <QRandomGenerator>
#include <QXmlStreamReader>

using namespace pal;
using namespace pal::test;
using enum Verdict;

namespace {

const QString hostile = QString("=cmd|' /C calc'!A0 <script>alert(1)</script> ]]> \"&\" %1 ") + QChar(1);

RunRow rowOf(int number, const QString& question, const QString& label) {
    return {number, {{"question", question}}, label.isEmpty() ? std::nullopt : std::optional(labelFor({label}))};
}

QList<RunRow> doublings(int count) {
    QList<RunRow> rows;
    for (int number = 1; number <= count; ++number) {
        rows << rowOf(number, QString("Double %1.").arg(number), QString::number(2 * number));
    }
    return rows;
}

/// Of four doublings, the second is wrong without a hint, the third gets one, and the others are right.
const QMap<int, Response> slips{{2, Response::chat("given = 2\nanswer = 2 * given + given")},
                                {3, Response::chat("answer = 3 * 3")}};

QString hintsOf(const Run& run) {
    QStringList groups;
    for (const auto& [kind, rows] : run.score.hints) {
        groups << QString("%1 %2").arg(rows).arg(kind);
    }
    return groups.join(", ");
}

Response outOfCredit() {
    return Response::error(429, "You exceeded your current quota.", "insufficient_quota");
}

} // namespace

class RunsTest : public QObject {
    Q_OBJECT

    std::optional<ScriptedServer> m_server;
    std::optional<RunStore> m_store;
    QString m_home;

    RunSettings settings(const QString& text = "{question}") {
        return {"plain", text, {"openai:m", m_server->baseUrl()}};
    }
    Run drive(const Claim& claim, const Driving& driving = {}) {
        return claim.lock ? got(driveRuns(*m_store, {claim}, driving)).value(0) : Run();
    }
    Claim start(const QList<RunRow>& rows, const RunSettings& chosen) {
        return got(startRuns(*m_store, {"set", rowsOf(rows), {chosen}})).value(0);
    }
    Run run(const QList<RunRow>& rows, const RunSettings& chosen) { return drive(start(rows, chosen)); }
    /// Right, but for these rows' replies.
    void replyExcept(const QMap<int, Response>& others) {
        m_server->respondBy([others](const ReceivedRequest& request) {
            const bool isRepair = request.prompt().contains("did not work");
            return others.value(isRepair ? -askedNumber(request) : askedNumber(request), doubled(request));
        });
    }
    QList<int> numbers(const Run& of, const RowQuery& query) { return got(m_store->rowNumbers(of.id, query)); }
    QString exported(const Run& of, const QString& name) {
        got(exportRuns(*m_store, {of.id}, exportFormatOf(name), m_home + '/' + name));
        return m_home + '/' + name;
    }

private slots:
    void init() {
        m_home = useFreshHome();
        m_store.emplace();
        m_server.emplace();
        m_server->respondBy(doubled);
    }
    void cleanup() { m_store.reset(); }

    void scoresOnlyWhatCanBeScored() {
        const Response broken = Response::chat("answer = lost");
        replyExcept({{2, Response::chat("answer = 40")},
                     {3, broken},
                     {4, broken},
                     {-4, broken},
                     {5, Response::error(400, "Not this one.")}});
        QList<RunRow> rows = doublings(7);
        rows[5].label.reset();
        const Run done = run(rows, settings("Q: double 7.\nanswer = 14\n\nQ: {question}\n"));
        QList<Verdict> verdicts;
        for (const RowSummary& row : got(m_store->rows(done.id, numbers(done, {})))) {
            verdicts << row.verdict;
        }
        QCOMPARE(verdicts, QList({Right, Wrong, Right, Failed, Verdict::Fault, Unlabelled, Verdict::Example}));
        QCOMPARE(done.state, RunState::Finished);
        QCOMPARE(done.score.total, 7);
        QCOMPARE(done.score.accuracy()->value, 0.5);
        QCOMPARE(done.score.firstAccuracy()->value, 0.25);
        QCOMPARE(numbers(done, {.cause = "wrong:power_of_ten"}), QList{2});
        QCOMPARE(numbers(done, {.cause = "runtime_error:NameError"}), QList{4});
        for (const OutcomeBar& bar : outcomeBars(done.score)) {
            QCOMPARE(numbers(done, bar.filter).size(), bar.rows);
        }
    }

    void aKeyInTheAddressIsNotStored() {
        RunSettings chosen = settings();
        chosen.model.baseUrl += "?api-key=kiwi";
        const Run done = run(doublings(1), chosen);
        QCOMPARE(done.score.count(Right), 1);
        QVERIFY(!(contentOf(m_home + "/runs.db") + contentOf(m_home + "/runs.db-wal")).contains("kiwi"));
    }

    void aVoteIsKeptBesideTheFirstAttempt() {
        m_server->replyWith({"answer = 7", "answer = 2"});
        const Run done = run(doublings(1), settings("---\nsamples: 3\n---\n{question}"));
        got(regradeRun(*m_store, done.id));
        const RowDetail row = got(m_store->row(done.id, 1));
        QCOMPARE(row.summary.verdict, Right);
        QCOMPARE(row.solution->votes.size(), 2);
        QCOMPARE(row.recording.replies.size(), 3);
    }

    void aRowOpensWithoutItsModel() {
        replyExcept({{1, Response::chat("answer = lost")}});
        const Recording recording = got(m_store->row(run(doublings(1), settings()).id, 1)).recording;
        m_server.reset();
        Sandbox sandbox;
        const Problem problem = *poseProblem(*parseTemplate(recording.templateText), recording.inputs);
        const Solution again = QCoro::waitFor(solve(problem, replayOf(recording), sandbox));
        QCOMPARE(again.attempts.size(), 2);
        QCOMPARE(again.result().answer, "2");
    }

    void exhaustedCreditHaltsAndResumingAsksTheRest() {
        replyExcept({{2, Response::error(400, "Not this one.")}, {4, outOfCredit()}});
        const Run halted = drive(start(doublings(9), settings()), {.jobs = 1});
        QCOMPARE(halted.state, RunState::Halted);
        QVERIFY(!halted.haltedBy.isEmpty());
        QCOMPARE(halted.score.scored(), 2);
        const qsizetype asked = m_server->requests().size();

        m_server->respondBy(doubled);
        const Run resumed = run(doublings(9), settings());
        QCOMPARE(resumed.id, halted.id);
        QCOMPARE(resumed.score.verdicts, (QMap<Verdict, int>{{Right, 9}}));
        QCOMPARE(m_server->requests().size() - asked, 7);

        const Run repeated = run(doublings(9), settings());
        QVERIFY(repeated.id != halted.id);
        QCOMPARE(repeated.score.spending.cachedReplies, 9);
    }

    void aServerThatNeverRepliesHaltsTheRun() {
        m_server->respondWith({Response::error(400, "Not this one.")});
        const Run halted = run(doublings(300), settings());
        QCOMPARE(halted.state, RunState::Halted);
        QVERIFY(halted.score.count(Pending) > 200);
    }

    void pausingKeepsTheRowsUnderWayAndCancellingDropsThem() {
        std::stop_source pause;
        m_server->respondBy([&](const ReceivedRequest& request) {
            pause.request_stop();
            return doubled(request);
        });
        const Run paused = drive(start(doublings(9), settings()), {.jobs = 3, .pause = pause.get_token()});
        QCOMPARE(paused.state, RunState::Paused);
        QCOMPARE(paused.score.done(), 3);

        std::stop_source cancel;
        m_server->respondBy([&](const ReceivedRequest&) {
            QMetaObject::invokeMethod(this, [&] { cancel.request_stop(); }, Qt::QueuedConnection);
            return Response::chatThatStalls();
        });
        const Run cancelled = drive(got(resumeRun(*m_store, paused.id)), {.jobs = 1, .cancel = cancel.get_token()});
        QCOMPARE(cancelled.state, RunState::Cancelled);
        QCOMPARE(cancelled.score.done(), 3);
    }

    void aClaimedRunIsNoOneElses() {
        const Claim claim = start(doublings(2), settings());
        QCOMPARE(got(m_store->run(claim.run)).state, RunState::Running);
        PAL_VERIFY_CONTAINS(refusal(resumeRun(*m_store, claim.run)), "is running");
        PAL_VERIFY_CONTAINS(refusal(m_store->remove(claim.run)), "is running");
        const Run other = run(doublings(2), settings("Take care.\n{question}"));
        got(markLabel(*m_store, other.id, 1, {.doubtful = true}));
        QCOMPARE(drive(claim).score.count(Doubtful), 1);
        got(m_store->remove(claim.run));
        QCOMPARE(got(m_store->row(other.id, 2)).summary.question, "Double 2.");
    }

    void aRunWaitsForItsTwinUntilItIsCancelled() {
        const Claim first = start(doublings(2), settings());
        std::stop_source cancel;
        const auto onProgress = [&](const Progress& progress) {
            if (progress.status.contains("Waiting for the replies of run 1")) {
                cancel.request_stop();
            }
        };
        const Run second =
            drive(start(doublings(2), settings()), {.cancel = cancel.get_token(), .onProgress = onProgress});
        QCOMPARE(second.state, RunState::Cancelled);
        QVERIFY(second.id != first.run && m_server->requests().isEmpty());
    }

    void aRunningProgramLeavesItsPlaceAndRepairsWaitForOne() {
        m_server->respondBy([](const ReceivedRequest& request) {
            if (askedNumber(request) > 2 || request.prompt().contains("did not work")) {
                return Response::chatThatStalls();
            }
            return Response::chat(askedNumber(request) == 1 ? "while True: pass" : "answer = lost");
        });
        std::stop_source cancel;
        auto driving = driveRuns(*m_store, {start(doublings(9), settings("---\ntimeout: 600\n---\n{question}"))},
                                 {.jobs = 2, .cancel = cancel.get_token()});
        std::ignore = QTest::qWaitFor([&] { return m_server->stalledConnections() >= 2; }, 30'000);
        QTest::qWait(300);
        const int underWay = m_server->stalledConnections();
        cancel.request_stop();
        QCOMPARE(got(std::move(driving)).value(0).state, RunState::Cancelled);
        QCOMPARE(underWay, 2);
    }

    void aProsesUnitIsGradedButIsNoPartOfTheAnswer() {
        m_server->replyWith({"The answer is 5 minutes."});
        const Run done = run({rowOf(1, "One?", "5 hours"), rowOf(2, "Two?", "5 min")},
                             settings("---\nmethod: cot\n---\n{question}"));
        got(regradeRun(*m_store, done.id));
        QCOMPARE(numbers(done, {.cause = "wrong:unit"}), QList{1});
        QCOMPARE(numbers(done, {{Right}}), QList{2});
        QCOMPARE(got(m_store->row(done.id, 1)).summary.answer, "5");
    }

    void aLabelMarkedDuringARunCounts() {
        const Claim claim = start(doublings(2), settings());
        m_server->respondBy([&](const ReceivedRequest& request) {
            markLabel(*m_store, claim.run, 2, {.corrected = "5"});
            return askedNumber(request) == 1 && m_server->requests().size() == 1
                       ? Response::error(429, "Slow down.").withHeader("Retry-After", "1")
                       : doubled(request);
        });
        QCOMPARE(numbers(drive(claim, {.jobs = 1}), {{Wrong}}), QList{2});
    }

    void labelsLastAcrossRunsAndNeedNoModel() {
        QList<RunRow> rows = doublings(3);
        rows[1].label = labelFor({"5"});
        const Run first = run(rows, settings());
        const Run other = run({rowOf(1, " Double 2.\n", "5")}, settings());
        const qsizetype asked = m_server->requests().size();
        got(markLabel(*m_store, first.id, 2, {.corrected = "4"}));
        got(markLabel(*m_store, first.id, 3, {.doubtful = true}));
        QCOMPARE(got(m_store->run(first.id)).score.verdicts, (QMap<Verdict, int>{{Right, 2}, {Doubtful, 1}}));
        QCOMPARE(got(m_store->row(other.id, 1)).summary.verdict, Right);
        QCOMPARE(run(rows, settings()).score.accuracy()->value, 1.0);
        got(markLabel(*m_store, first.id, 2, {}));
        QCOMPARE(numbers(first, {{Wrong}}), QList{2});
        QCOMPARE(m_server->requests().size(), asked);
    }

    void aCheckRegradesAndItsErrorsAreNotWrongAnswers() {
        const Run done = run(doublings(3), settings());
        QVERIFY(!refusal(regradeRun(*m_store, done.id, "def check(")).isEmpty());
        got(regradeRun(*m_store, done.id, "def check(answer, target):\n    return 8 / (int(answer) - 2) == 4"));
        QCOMPARE(got(m_store->run(done.id)).score.verdicts,
                 (QMap<Verdict, int>{{Right, 1}, {Wrong, 1}, {Ungraded, 1}}));
        got(regradeRun(*m_store, done.id, QString()));
        QCOMPARE(got(m_store->run(done.id)).score.count(Right), 3);
    }

    void comparesAndRerunsFailures() {
        const Response wrong = Response::chat("answer = 0");
        replyExcept({{1, wrong}, {2, wrong}, {3, wrong}});
        const Run before = run(doublings(6), settings());
        replyExcept({{3, wrong}, {4, wrong}});
        QList<RunRow> shuffled = doublings(6);
        std::swap(shuffled[0].number, shuffled[5].number);
        const Comparison comparison =
            got(compareRuns(*m_store, before.id, run(shuffled, settings("Take care.\n{question}")).id));
        QCOMPARE(comparison.conclusion, "+2, -1: could be chance");
        QCOMPARE(comparison.fixed.last().before, 1);
        QCOMPARE(comparison.fixed.last().after, 6);
        QCOMPARE(comparison.after.templateVersion, 2);
        QCOMPARE(comparison.templateDiff.first().text, "Take care.");

        const Run rerun = drive(got(repeatRun(*m_store, before.id, before.settings, Repeat::Failures)));
        QCOMPARE(numbers(rerun, {}), QList({1, 2, 3}));
        QCOMPARE(got(compareRuns(*m_store, before.id, rerun.id)).conclusion, "+2, -0: only failures were rerun");
        QCOMPARE(got(compareRuns(*m_store, before.id, run(doublings(6), settings()).id)).fixed.size(), 0);
        const Run second = run(doublings(6), settings("Take care.\n{question}"));
        const QList<RunPoint> points = accuracyByVersion(got(m_store->runs()), before.dataset);
        QCOMPARE(points.size(), 2);
        QCOMPARE(points.last().run, second.id);
    }

    void statisticsMatchValuesWorkedByHand() {
        QCOMPARE(chanceOfSplit(6, 0), 2.0 / 64);
        QCOMPARE(chanceOfSplit(6, 9), 2.0 * (1 + 15 + 105 + 455 + 1365 + 3003 + 5005) / 32768);
        QCOMPARE(proportionOf(0, 10)->high, 1 - std::pow(0.025, 0.1));
        QCOMPARE(proportionOf(10, 10)->low, std::pow(0.025, 0.1));
        QCOMPARE(percentText(0.99999), "99.9%");
    }

    void groupsWrongAnswers() {
        for (const QStringList& miss : QList<QStringList>{{"-5", "5", "sign"},
                                                          {"0.25", "25%", "power_of_ten"},
                                                          {"7.5", "8", "rounding"},
                                                          {"19", "18", "off_by_one"},
                                                          {"120", "2", "whole_factor"},
                                                          {"-3", "8", "negative"},
                                                          {"3.7", "8", "not_whole"},
                                                          {"11", "0", "too_high"},
                                                          {"3", "8", "too_low"},
                                                          {"many", "8", "not_a_number"},
                                                          {"2021-05-01", "04/30/2021", "off_by_a_day"},
                                                          {"2021-01-05", "05/01/2021", "day_and_month"},
                                                          {"red", "blue", "other"},
                                                          {QString(400, '9'), "7", "too_high"}}) {
            QCOMPARE(causeOfMiss(miss[0], miss[1], false), "wrong:" + miss[2]);
            QVERIFY(causeTitle("wrong:" + miss[2]) != miss[2]);
        }
    }

    void groupsWrongRowsByHintAsTheirGradesChange() {
        replyExcept(slips);
        const Run done = run(doublings(4), settings());
        const QString kind = got(m_store->row(done.id, 3)).solution->deciding().hints.value(0).kind;
        QCOMPARE(hintsOf(done), "1 " + kind + ", 1 none");
        QCOMPARE(numbers(done, {.verdicts = {Wrong}, .hint = kind}), QList{3});
        QCOMPARE(numbers(done, {.verdicts = {Wrong}, .hint = noHint}), QList{2});
        PAL_VERIFY_CONTAINS(contentOf(exported(done, "run.csv")), '"' + hintGroupTitle(kind) + "\",\"Line ");
        PAL_VERIFY_CONTAINS(contentOf(exported(done, "run.html")), "<span>" + hintGroupTitle(kind));
        got(markLabel(*m_store, done.id, 3, {.corrected = "9"}));
        got(markLabel(*m_store, done.id, 4, {.corrected = "9"}));
        const Run regraded = got(m_store->run(done.id));
        QCOMPARE(hintsOf(regraded), "2 none");
        QVERIFY(!regraded.score.hasHints());
    }

    void linesUpAWrongRowWithItsWorkedSolution() {
        m_server->replyWith({"each = 3 + 4\nanswer = each * 5"});
        QList<RunRow> rows{rowOf(1, "Take 3 by 4, 5 times.", "60"), rowOf(2, "Take 3 by 4, and 5 of that.", "60")};
        rows[0].worked = "One is 3 * 4 = <<3*4=12>>12.\nAll are 12 * 5 = <<12*5=60>>60.\n#### 60";
        rows[1].worked = "def solution():\n    one = 3 * 4\n    return one * 5";
        const Run done = run(rows, settings());
        const RunId imported = got(mergeRuns(*m_store, {exported(done, "out.jsonl")})).run;
        Sandbox sandbox;
        for (const RowDetail& row : got(m_store->details(imported, {1, 2}))) {
            QVERIFY(canLineUp(row));
            const Divergence found = QCoro::waitFor(divergenceOf(row, sandbox));
            QCOMPARE(found.line, 1);
            PAL_VERIFY_CONTAINS(found.message,
                                row.row.number == 1 ? "the worked solution has 12" : "the other program has 12");
        }
        got(markLabel(*m_store, done.id, 1, {.corrected = "61"}));
        QVERIFY(!canLineUp(got(m_store->row(done.id, 1))));
    }

    void outcomesAreSharesOfTheScoredRows() {
        replyExcept(slips);
        QList<RunRow> rows = doublings(3);
        rows[2].label.reset();
        QStringList figures;
        for (const OutcomeBar& bar : outcomeBars(run(rows, settings()).score)) {
            figures << bar.figure;
        }
        QCOMPARE(figures, QStringList({"1 (50.0%)", "1 (50.0%)", "1 (not scored)"}));
    }

    void tablesSkipAStartThatAllQuestionsShare() {
        QList<RunRow> rows = doublings(3);
        const QString table = "Here is a table of penguins:\n" + QString("Louis, 7, 50, 11\n").repeated(30);
        for (RunRow& row : rows) {
            row.inputs["question"].prepend(table);
        }
        rows[2].inputs["question"] = table + "We add a penguin:\nJames, 12, 90, 12\nDouble 3. Who is older?\n(a) James";
        const Run done = run(rows, settings());
        QCOMPARE(got(m_store->rows(done.id, {2})).value(0).gist, "… Double 2.");
        QCOMPARE(got(m_store->rows(done.id, {3})).value(0).gist, "… Double 3. Who is older? (a) James");
        PAL_VERIFY_CONTAINS(contentOf(exported(done, "run.html")), "<span>… Double 2.");
        QCOMPARE(got(m_store->rows(run(doublings(3), settings()).id, {2})).value(0).gist, "Double 2.");
        QVERIFY(got(m_store->row(run(rows.first(1), settings()).id, 1)).summary.gist.startsWith("Here is"));
    }

    void searchesAndSorts() {
        const Run done = run({rowOf(1, "Double 50. 100% of it", "100"), rowOf(2, "Double 4. ÉCLAIR [x]", "8"),
                              rowOf(3, "Double 6. a_b", "7")},
                             settings());
        QCOMPARE(numbers(done, {.text = "%"}), QList{1});
        QCOMPARE(numbers(done, {.text = "A_"}), QList{3});
        QCOMPARE(numbers(done, {.text = "éclair [x]"}), QList{2});
        QCOMPARE(numbers(done, {.text = "12"}), QList{3});
        QCOMPARE(numbers(done, {.order = RowQuery::Order::Answer}), QList({2, 3, 1}));
        QCOMPARE(numbers(done, {.order = RowQuery::Order::Target, .descending = true}), QList({1, 2, 3}));
    }

    void costsAreEstimatedAndAddedUp() {
        PAL_VERIFY_OK(setPrice("openai:m", Price{1e6, 1e6}));
        const Plan plan{"set", rowsOf(doublings(4)), {settings()}};
        const Estimate blind = got(estimateRuns(*m_store, plan)).value(0);
        QVERIFY(m_server->requests().isEmpty() && got(m_store->runs()).isEmpty());
        QCOMPARE(blind.dollars, blind.promptTokens + blind.replyTokens);
        const Run done = run(doublings(4), settings());
        const Spending& spent = done.score.spending;
        QVERIFY(spent.replyTokens > 0);
        QCOMPARE(spent.dollars, spent.promptTokens + spent.replyTokens);
        QCOMPARE(got(estimateRuns(*m_store, plan)).value(0).replyTokens, spent.replyTokens);
        QCOMPARE(run(doublings(4), settings()).score.spending.paidDollars, 0.0);
    }

    void badRowsAndSettingsStoreNothing() {
        const QString twoInputs = "---\ninputs: [table]\n---\n{table}\n{question}";
        QList<RunRow> rows = doublings(2);
        rows[0].inputs["table"] = "a, b";
        PAL_VERIFY_CONTAINS(refusal(startRuns(*m_store, {"set", rowsOf(rows), {settings(twoInputs)}})), "Row 2");
        PAL_VERIFY_CONTAINS(refusal(startRuns(*m_store, {"set", rowsOf({}), {settings()}})), "no rows");
        QVERIFY(got(m_store->runs()).isEmpty());
    }

    void textStaysTextInEveryExport() {
        m_server->replyWith({"answer = '''" + hostile + "'''"});
        RunSettings chosen = settings();
        chosen.templateName = hostile;
        const Run done = run({rowOf(1, hostile, "-5"), rowOf(2, "@home", "12345678901234567890")}, chosen);

        const QString csv = contentOf(exported(done, "run.csv"));
        QVERIFY(!csv.contains(",\"=") && !csv.contains(",\"@"));
        for (const char* cell : {",\"'=cmd", ",\"-5\",", ",\"'12345678901234567890\","}) {
            PAL_VERIFY_CONTAINS(csv, cell);
        }
        const QString html = contentOf(exported(done, "run.html"));
        QVERIFY(!html.contains("<script") && !html.contains("http:"));
        PAL_VERIFY_CONTAINS(html, "&lt;script&gt;");
        QXmlStreamReader xml(contentOf(exported(done, "run.xml")));
        int failures = 0;
        while (!xml.atEnd()) {
            failures += xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"failure" ? 1 : 0;
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(failures, 2);
    }

    void anExportComesBackAsItWent() {
        replyExcept({{2, Response::chat("answer = lost")}, {4, outOfCredit()}});
        QList<RunRow> rows = doublings(5);
        rows[0].label = labelFor({"two", "2"});
        rows[2].label.reset();
        const Run done = drive(start(rows, settings()), {.jobs = 1});
        got(markLabel(*m_store, done.id, 3, {.corrected = "7"}));
        const QString path = exported(done, "out.jsonl");
        QVERIFY(isRunExport(path));
        const Run merged = got(m_store->run(got(mergeRuns(*m_store, {path})).run));
        QCOMPARE(contentOf(exported(merged, "again.jsonl")), contentOf(path));
        QVERIFY(merged.settings.model.baseUrl.isEmpty() && !merged.canResume());
    }

    void labelMarksTravelWithAnExportUnlessMarkedHere() {
        QList<RunRow> rows = doublings(5);
        rows[3].label.reset();
        const Run theirs = run(rows, settings());
        const QList<LabelMark> marks{
            {.doubtful = true}, {.corrected = "5"}, {.corrected = "7"}, {.corrected = "8"}, {}};
        for (int number = 1; number <= marks.size(); ++number) {
            got(markLabel(*m_store, theirs.id, number, marks[number - 1]));
        }
        const QString path = exported(theirs, "out.jsonl");

        useFreshHome("-elsewhere");
        m_store.emplace();
        const Run ours = run(rows, settings());
        got(markLabel(*m_store, ours.id, 3, {.corrected = "6"}));
        const Merged merged = got(mergeRuns(*m_store, {path}));
        QVERIFY(merged.note.endsWith(": 3."));
        for (const RunId id : {ours.id, merged.run}) {
            QCOMPARE(got(m_store->run(id)).score.verdicts, (QMap<Verdict, int>{{Right, 3}, {Wrong, 1}, {Doubtful, 1}}));
            QCOMPARE(got(m_store->row(id, 3)).summary.target, "6");
        }
        QCOMPARE(got(mergeRuns(*m_store, {path})).note, "");
    }

    void damagedExportsAreRefusedOrReadWhole() {
        const QByteArray whole = contentOf(exported(run(doublings(2), settings()), "out.jsonl"));
        QRandomGenerator random(5);
        int refused = 0;
        for (int round = 0; round < 200; ++round) {
            QByteArray bytes = whole;
            bytes.remove(random.bounded(bytes.size()), random.bounded(1, 12));
            const auto merged = QCoro::waitFor(mergeRuns(*m_store, {scratchFile("damaged.jsonl", bytes)}));
            refused += merged ? 0 : 1;
            QVERIFY(!merged || got(m_store->run(merged->run)).score.total == 2);
        }
        QCOMPARE(got(m_store->runs()).size(), 201 - refused);
    }

    void aStoreOfVersionOneGainsItsHintGroups() {
        replyExcept(slips);
        const Run done = run(doublings(4), settings());
        const QByteArray lines = contentOf(exported(done, "out.jsonl"));
        DatabaseFormat released = runFormat();
        released.steps.resize(1);
        const QString current = std::exchange(m_home, useFreshHome("-released")) + "/runs.db";
        const auto copy = [&](Transaction& sql) {
            sql.run("ATTACH ? AS now", {current});
            for (const QString table :
                 {"datasets", "questions", "templates", "runs", "results", "solutions", "tallies"}) {
                const QString columns =
                    sql.value("SELECT group_concat(name) FROM pragma_table_info(?, 'main')", {table}).toString();
                sql.run(QString("INSERT INTO main.%1 SELECT %2 FROM now.%1").arg(table, columns));
            }
        };
        const Result<> made =
            Database::open(m_home + "/runs.db", released).and_then([&](Database&& old) { return old.write(copy); });
        PAL_VERIFY_OK(made);

        m_store.emplace();
        QCOMPARE(hintsOf(got(m_store->run(done.id))), hintsOf(done));
        QVERIFY(done.score.hasHints());
        QCOMPARE(contentOf(exported(done, "out.jsonl")), lines);
        QList<RunRow> rows = doublings(4);
        rows[2].worked = "2 * 3 = 6";
        QCOMPARE(run(rows, settings()).dataset, done.dataset);
        QVERIFY(canLineUp(got(m_store->row(done.id, 3))));
        got(m_store->remove(done.id));
    }

    void runsOutlastAMigrationAndANewerStoreIsRefused() {
        // Stores in this format exist, so a change to the tables needs a further step.
        QCOMPARE(hashOf(runFormat().steps.first()).toHex().left(12), "f89e9c5404d9");
        const Run done = run(doublings(2), settings());
        m_store.emplace();
        DatabaseFormat next = runFormat();
        next.steps.append({"ALTER TABLE results ADD COLUMN note TEXT"});
        const auto right = Database::open(m_home + "/runs.db", next).and_then([](Database&& database) {
            return database.read(
                [](Transaction& sql) { return sql.value("SELECT sum(correct) FROM results").toInt(); });
        });
        QCOMPARE(right, 2);
        const QByteArray bytes = contentOf(m_home + "/runs.db");
        PAL_VERIFY_CONTAINS(refusal(m_store->remove(done.id)), "newer");
        QCOMPARE(contentOf(m_home + "/runs.db"), bytes);
    }
};

PAL_SUITE(RunsTest)
#include "runs_test.moc"
