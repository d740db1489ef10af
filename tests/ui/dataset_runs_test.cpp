#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/eval/runner.h"
#include "core/explain/hints.h"
#include "core/prompt/library.h"
#include "tests/ui/datasets_driver.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QHeaderView>
#include <QMessageBox>
#include <QSpinBox>
#include <QTabBar>
#include <QTableView>
#include <Qsci/qsciscintilla.h>

using namespace pal;
using test::DatasetsDriver;
using test::ReceivedRequest;
using test::Response;

class DatasetRunsTest : public QObject {
    Q_OBJECT

    /// Starts six rows, one at a time, of which the third gets this.
    static void startWithThird(DatasetsDriver& app, const Response& third) {
        app.server.respondBy([third](const ReceivedRequest& request) {
            return request.prompt().contains(DatasetsDriver::question(3)) ? third : DatasetsDriver::reply(request);
        });
        // The second row's repair would wait behind the third's request.
        app.trigger("showSolve");
        app.type("templateEditor", app.text("templateEditor").replace("answer: auto", "attempts: 1"));
        app.openFile(DatasetsDriver::sums(6));
        app.find<QSpinBox>("requestsAtOnce").setValue(1);
        app.command("startRun");
    }

    static void resumeToEnd(DatasetsDriver& app) {
        app.server.respondBy(DatasetsDriver::reply);
        app.command("resumeRun");
        QTRY_COMPARE(app.cells("rows", {1}), "Right\nFailed\nRight\nWrong\nRight\nRight");
        app.finish(1);
        QCOMPARE(app.text("runState"), "");
    }

    static void changeTemplate(const DatasetsDriver& app) {
        app.trigger("showSolve");
        app.type("templateEditor", app.text("templateEditor").replace("Solve each", "Solve carefully each"));
        app.trigger("showDatasets");
    }

    static void answerWithButton(QMessageBox::StandardButton button) {
        DatasetsDriver::answerDialog(
            [button](QWidget& dialog) { dynamic_cast<QMessageBox&>(dialog).button(button)->click(); });
    }

private slots:
    void sumsUpFiltersSearchesAndSorts() {
        const DatasetsDriver app;
        app.runSums(10);
        QCOMPARE(app.text("accuracyFigure"), "80.0%");
        QCOMPARE(app.text("accuracyDetail"), "95% interval: 44.4% to 97.5%");
        app.clickItem("groups", "All failures");
        QTRY_COMPARE(app.cells("rows", {0, 1, 3, 4, 5}), "2|Failed||4|NameError\n4|Wrong|-8|8|Wrong sign");
        app.clickItem("groups", "Wrong sign");
        PAL_TRY_SHOWS(app, "rowDetail", "-8 does not match 8");
        PAL_VERIFY_CONTAINS(app.text("rowProgram"), "-half - half");
        QCOMPARE(app.text("rowCount"), "Wrong sign: 1 of 10 rows");

        app.clickItem("groups", "All rows");
        app.type("rowSearch", "IS 1");
        QTRY_COMPARE(app.cells("rows", {0}), "1\n10");
        QHeaderView& header = *app.find<QTableView>("rows").horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {header.sectionSize(0) / 2, 5});
        QTRY_COMPARE(app.cells("rows", {0}), "10\n1");
        app.type("rowSearch", "minus");
        PAL_TRY_SHOWS(app, "rowsEmpty", "minus");
        QVERIFY(!app.isEnabled("stepThroughRow"));
    }

    void fetchesOnlyTheRowsInView() {
        const DatasetsDriver app;
        QByteArray replies;
        for (int number = 1; number <= 600; ++number) {
            replies += QString("{\"question\": \"%1\", \"reply\": \"The answer is 2.\", \"target\": %2}\n")
                           .arg(DatasetsDriver::question(number))
                           .arg(2 * number)
                           .toUtf8();
        }
        app.trigger("showSolve");
        app.window->openTemplate("math-cot");
        DatasetsDriver::chooseFile(test::scratchFile("replies.jsonl", replies));
        app.trigger("importReplies");
        app.finish(1);
        PAL_TRY_SHOWS(app, "rowProgramReply", "The answer is 2.");
        QCOMPARE(app.text("accuracyFigure"), "0.2%");
        auto& table = app.find<QTableView>("rows");
        QVERIFY(table.model()->index(300, 2).data().isNull());
        QTest::keyClick(&table, Qt::Key_End);
        PAL_TRY_SHOWS(app, "rowDetail", DatasetsDriver::question(600));
        QTRY_COMPARE(table.model()->index(599, 4).data().toString(), "1200");
        QVERIFY(app.server.requests().isEmpty());
    }

    void opensARowToMendAndAddAsAnExample() {
        const DatasetsDriver app;
        app.runSums(5);
        const qsizetype asked = app.server.requests().size();
        app.clickItem("groups", "Failed");
        PAL_TRY_SHOWS(app, "rowProgram", "half + other");
        QTest::keyClick(&app.find<QTableView>("rows"), Qt::Key_Return);
        PAL_TRY_SHOWS(app, "rowBanner", "Row 2 of run 1 has the label 4");
        QCOMPARE(app.find<QTabBar>("pageTabs").currentIndex(), 0);
        app.clickButton("Next failure");
        QTRY_COMPARE(app.text("answer"), "-8");
        PAL_VERIFY_CONTAINS(app.text("rowBanner"), "is wrong");
        QCOMPARE(app.server.requests().size(), asked);

        app.runProgram("half = 4\nanswer = 2 * half");
        PAL_TRY_SHOWS(app, "rowBanner", "is right");
        app.trigger("addExample");
        PAL_TRY_SHOWS(app, "templateEditor", "answer = 2 * half");
        app.clickButton("Rerun all rows");
        app.finish(2);
        app.clickItem("groups", "Example");
        QTRY_COMPARE(app.cells("rows", {0}), "4");
    }

    void anEditStaysWithItsRow() {
        const DatasetsDriver app;
        app.runSums(5);
        app.clickItem("groups", "Failed");
        PAL_TRY_SHOWS(app, "rowProgram", "half + other");
        app.trigger("stepThroughRow");
        PAL_TRY_SHOWS(app, "attemptList", "Attempt 3: NameError");
        app.runProgram("answer = 2 + 2");
        app.clickButton("Next failure");
        QTRY_COMPARE(app.text("answer"), "-8");
        QVERIFY(!app.text("attemptList").contains("Your edit"));
        app.clickButton("Back to the run");
        app.command("stepThroughRow");
        PAL_TRY_SHOWS(app, "attemptList", "Your edit");
    }

    void groupsByHintAndSendsHintsAsARepair() {
        DatasetsDriver app;
        app.server.respondBy([](const ReceivedRequest& request) {
            const bool slips = request.prompt().contains("What is 7") && !request.prompt().contains("may be wrong");
            return slips ? Response::chat("half = 7\nwhole = half + half\nanswer = half * half")
                         : DatasetsDriver::reply(request);
        });
        app.openFile(test::scratchFile(
            "worked.csv", "question,answer\nWhat is 1 plus 1?,3\nWhat is 7 plus 7?,\"7 + 7 = 14\n#### 14\"\n"));
        app.command("startRun");
        app.finish(1);
        app.clickItem("groups", "No hint");
        QTRY_COMPARE(app.cells("rows", {0}), "1");
        app.clickItem("groups", hintTitle("unused_value"));
        QTRY_COMPARE(app.cells("rows", {0}), "2");
        PAL_TRY_SHOWS(app, "rowProgramRemark", "the worked solution ends at 14");
        PAL_VERIFY_CONTAINS(app.text("rowDetail"), "Line 2: ");
        QVERIFY(app.find<QsciScintilla>("rowProgram").markersAtLine(2) != 0);

        app.command("varyHintRepair");
        PAL_TRY_SHOWS(app, "conclusion", "+1, -0");
        QVERIFY(app.find<QWidget>("conclusion").isVisible());
        QCOMPARE(app.server.requests().size(), 3);
    }

    void ablatesTheRunsOwnTemplateInOneClick() {
        const DatasetsDriver app;
        app.runSums(3);
        changeTemplate(app);
        app.command("varyNoComments");
        PAL_TRY_SHOWS(app, "templateDiff", "# Work backwards");
        QVERIFY(!app.text("templateDiff").contains("carefully"));
        PAL_VERIFY_CONTAINS(app.text("runTitle"), "math (no comments) v1");
        app.command("varyNoComments");
        PAL_TRY_SHOWS(app, "dataMessage", "no comments to remove");

        app.clickItem("runs", "math v1");
        app.command("varyFewerExamples");
        app.finish(3);
        app.clickItem("runs", "math (no comments)");
        app.clickItem("runs", "math (2 examples)");
        QVERIFY(app.find<QComboBox>("otherRun").currentText().startsWith("Run 1:"));
    }

    void rerunsAndCompares() {
        const DatasetsDriver app;
        app.runSums(6);
        app.trigger("compareRuns");
        PAL_TRY_SHOWS(app, "comparisonEmpty", "no other run");
        app.showTab("resultTabs", 0);
        changeTemplate(app);
        app.press(Qt::CTRL | Qt::Key_Return);
        PAL_TRY_SHOWS(app, "dataMessage", "Run 2 against run 1: +2, -1: could be chance");
        app.clickButton("See what changed");
        QTRY_COMPARE(app.cells("changedRows", {0, 1}), "5|Broken\n2|Fixed\n4|Fixed");
        QCOMPARE(app.text("conclusion"), "+2, -1: could be chance");
        PAL_VERIFY_CONTAINS(app.text("templateDiff"), "carefully");
        app.clickRow("changedRows", 2);
        PAL_TRY_SHOWS(app, "programBefore", "-half - half");
        PAL_TRY_SHOWS(app, "programAfter", "half = 4\nanswer = half + half");
        auto& after = app.find<QsciScintilla>("programAfter");
        QTRY_VERIFY(after.markersAtLine(0) == 0 && after.markersAtLine(1) != 0);
        app.trigger("stepThroughBefore");
        QTRY_COMPARE(app.text("answer"), "-8");
    }

    void rerunsOnlyTheFailures() {
        const DatasetsDriver app;
        app.runSums(6);
        changeTemplate(app);
        const qsizetype asked = app.server.requests().size();
        app.command("rerunFailures");
        app.finish(2);
        QTRY_COMPARE(app.cells("rows", {0, 1}), "2|Right\n4|Right");
        QCOMPARE(app.server.requests().size(), asked + 2);
        app.command("rerun");
        PAL_TRY_SHOWS(app, "dataMessage", "Run 3 against run 1: +2, -1");
    }

    void chartsLeadToRunsAndRows() {
        const DatasetsDriver app;
        app.runSums(5);
        changeTemplate(app);
        app.command("rerun");
        app.finish(2);
        app.showTab("resultTabs", 2);
        auto& versions = app.find<QWidget>("versionChart");
        QTRY_VERIFY(versions.accessibleDescription().contains("math v2: 80.0%"));
        versions.setFocus();
        app.press(Qt::Key_Return);
        app.finish(1);
        auto& outcomes = app.find<QWidget>("outcomeChart");
        QTRY_COMPARE(outcomes.accessibleDescription(), "Right: 3 (60.0%)\nWrong: 1 (20.0%)\nRuntime error: 1 (20.0%)");
        outcomes.setFocus();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Return}) {
            app.press(key);
        }
        QTRY_COMPARE(app.cells("rows", {0}), "2");
        QVERIFY(app.find<QWidget>("rows").isVisible());
    }

    void marksLabelsAndRegradesWithoutTheModel() {
        const DatasetsDriver app;
        app.runSums(5);
        const qsizetype asked = app.server.requests().size();
        app.clickItem("groups", "All failures");
        PAL_TRY_SHOWS(app, "rowDetail", DatasetsDriver::question(2));
        app.trigger("doubtLabel");
        QTRY_COMPARE(app.text("accuracyFigure"), "75.0%");
        PAL_TRY_SHOWS(app, "rowDetail", DatasetsDriver::question(4));
        DatasetsDriver::answerWith("line", "-8");
        app.trigger("correctLabel");
        QTRY_COMPARE(app.text("accuracyFigure"), "100.0%");

        DatasetsDriver::answerWith("checkEditor", "def check(answer, target):\n    return int(answer) > 5\n");
        app.trigger("regradeByCheck");
        PAL_TRY_SHOWS(app, "dataMessage", "Right before: 4. Right now: 2.");
        QCOMPARE(app.server.requests().size(), asked);
    }

    void cancelsAndResumes() {
        DatasetsDriver app;
        startWithThird(app, Response::chatThatStalls());
        PAL_TRY_SHOWS(app, "runProgress", "2 of 6 rows  ·  run 1 has 50.0% right so far");
        QVERIFY(!app.isEnabled("rerun") && !app.isEnabled("deleteRun"));
        app.press(Qt::SHIFT | Qt::Key_Escape);
        PAL_TRY_SHOWS(app, "runState", "was cancelled. Rows left: 4 of 6.");
        resumeToEnd(app);
    }

    void pausesAfterTheRowUnderWay() {
        DatasetsDriver app;
        startWithThird(app, {});
        app.server.respondBy([&app](const ReceivedRequest& request) {
            app.trigger("pauseRun");
            return DatasetsDriver::reply(request);
        });
        PAL_TRY_SHOWS(app, "runState", "is paused. Rows left: 5 of 6.");
        resumeToEnd(app);
    }

    void saysWhenCreditRunsOut() {
        DatasetsDriver app;
        startWithThird(app, Response::error(429, "You exceeded your quota.", "insufficient_quota"));
        PAL_TRY_SHOWS(app, "runState", "could not go on");
        QCOMPARE(app.text("accuracyFigure"), "50.0%");
        resumeToEnd(app);
    }

    void goesOnAfterTheWindowWasClosed() {
        DatasetsDriver app;
        startWithThird(app, Response::chatThatStalls());
        PAL_TRY_SHOWS(app, "runProgress", "2 of 6 rows");
        answerWithButton(QMessageBox::Cancel);
        app.trigger("quit");
        QVERIFY(app.window->isVisible() && app.isEnabled("cancelRun"));
        answerWithButton(QMessageBox::Yes);
        app.restart();
        app.showPage();
        PAL_TRY_SHOWS(app, "runState", "Rows left: 4 of 6.");
        resumeToEnd(app);
    }

    void followsWhatOthersDoToTheStore() {
        const DatasetsDriver app;
        PAL_TRY_SHOWS(app, "runsEmpty", "No runs yet");
        const RunStore other;
        const RunSettings settings{"math", *readTemplateText("math"), {"openai:scripted", app.server.baseUrl()}};
        const auto claims =
            QCoro::waitFor(startRuns(other, {"theirs", rowsOfFile({{DatasetsDriver::sums(2)}}), {settings}}));
        PAL_VERIFY_OK(claims);
        app.clickItem("runs", "math v1");
        PAL_TRY_SHOWS(app, "runState", "the command line is running this");
        PAL_VERIFY_OK(QCoro::waitFor(driveRuns(other, *claims, {})));
        QTRY_COMPARE(app.cells("rows", {1}), "Right\nFailed");
        PAL_VERIFY_OK(QCoro::waitFor(other.remove(1)));
        QTRY_COMPARE(app.text("runs"), "");
        QVERIFY(app.find<QWidget>("estimate").isVisible());
    }

    void exportsImportsRenamesAndDeletes() {
        const DatasetsDriver app;
        app.runSums(3);
        for (const auto& [action, name, mark] : {std::tuple{"exportCsv", "run.csv", "What is 3 plus 3?"},
                                                 {"exportJUnit", "run.xml", "<testcase"},
                                                 {"exportHtml", "run.html", "</html>"},
                                                 {"exportJsonLines", "run.jsonl", "\"attempts\""}}) {
            DatasetsDriver::chooseFile(test::scratchPath(name));
            app.command(action);
            PAL_TRY_SHOWS(app, "dataMessage", name);
            PAL_VERIFY_CONTAINS(readTextFile(test::scratchPath(name), 1 << 20).value_or(""), mark);
        }
        DatasetsDriver::chooseFile(test::scratchPath("run.jsonl"));
        app.command("importReplies");
        app.finish(2);
        QCOMPARE(app.text("accuracyFigure"), "66.7%");

        DatasetsDriver::answerWith("line", "<i>copy</i>");
        app.trigger("renameRun");
        PAL_TRY_SHOWS(app, "runs", "<i>copy</i>");
        answerWithButton(QMessageBox::Yes);
        app.command("deleteRun");
        app.finish(1);
        QCOMPARE(app.text("runs"), "math v1: sums · scripted\n");
    }

    void namesADamagedStoreAndLeavesItAlone() {
        const test::Driver app;
        const QString path = homeFolder() + "/runs.db";
        const QByteArray junk = QByteArray("not a database ").repeated(100);
        PAL_VERIFY_OK(writeFileAtomically(path, junk));
        app.trigger("newRun");
        PAL_TRY_SHOWS(app, "dataMessage", "runs.db");
        QCOMPARE(readTextFile(path, 1 << 20).value_or(""), junk);
    }
};

PAL_SUITE(DatasetRunsTest)
#include "dataset_runs_test.moc"
