#include "tests/ui/driver.h"
#include "ui/editors/program_editor.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QDir>
#include <QLabel>
#include <QSplitter>

#include <csignal>

using namespace pal;
using test::Driver;
using test::Response;

class SolvingTest : public QObject {
    Q_OBJECT

    static QList<int> ownWorkers() {
        QList<int> workers;
        for (const QString& thread : QDir("/proc/self/task").entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QFile children("/proc/self/task/" + thread + "/children");
            for (const QByteArray& pid :
                 children.open(QIODevice::ReadOnly) ? children.readAll().split(' ') : QByteArrayList()) {
                workers += pid.toInt() > 0 ? QList{pid.toInt()} : QList<int>();
            }
        }
        return workers;
    }

private slots:
    void theFirstStartShowsARecordedExampleInAllPanes() {
        const Driver app;
        QCOMPARE(app.text("answer"), "285.3");
        PAL_VERIFY_CONTAINS(app.text("introduction"), "recording: SmolLM2");
        PAL_VERIFY_CONTAINS(app.text("programAuthor"), "(recorded)");
        QVERIFY(app.window->minimumSizeHint().width() <= 1366 && app.window->minimumSizeHint().height() <= 700);
        for (const char* name :
             {"question", "answer", "templateEditor", "programEditor", "stepList", "variables", "attemptList"}) {
            const QWidget& part = app.find<QWidget>(name);
            QVERIFY2(part.isVisible() && part.width() >= 100 && part.height() >= 30, name);
        }
    }

    void aRepairKeepsBothAttempts() {
        Driver app;
        const QAbstractItemModelTester tester(app.find<QAbstractItemView>("attemptList").model());
        app.server.replyWith({"Try:\n```python\nboxes = 4\nanswer = boxs * 6\n```", "boxes = 4\nanswer = boxes * 6"});
        app.ask("How many eggs?");
        PAL_TRY_SHOWS(app, "status", "Answered after 2 attempts");
        QCOMPARE(app.text("attemptList"), "Attempt 1: NameError\nAttempt 2: Answer: 24\n");
        QCOMPARE(app.text("answer"), "24");
        app.showTab("attemptTabs", 2);
        QCOMPARE(app.text("attemptDetails"), "  boxes = 4\n- answer = boxs * 6\n+ answer = boxes * 6\n");
        app.showTab("attemptTabs", 1);
        PAL_VERIFY_CONTAINS(app.text("attemptDetails"), "Line 2: answer = boxs * 6");

        app.clickRow("attemptList", 0);
        QCOMPARE(app.text("programEditor"), "boxes = 4\nanswer = boxs * 6");
        QCOMPARE(app.find<ui::ProgramEditor>("programEditor").errorLine(), 2);
        PAL_VERIFY_CONTAINS(app.text("programMessage"), "Line 2: NameError");
        PAL_VERIFY_CONTAINS(app.text("stepList"), "raises NameError");
        app.trigger("showReply");
        PAL_VERIFY_CONTAINS(app.text("reply"), "Try:\n```python");
    }

    void aRestartShowsAFailedRepairAsItWas() {
        Driver app;
        app.server.respondWith({Response::chat("answer = lost"), Response::error(401, "Bad key.")});
        app.ask("How many?");
        PAL_TRY_SHOWS(app, "runMessage", "Bad key.");
        app.restart();
        QTRY_COMPARE(app.text("attemptList"), "Attempt 1: NameError\nAttempt 2: No reply\n");
        PAL_VERIFY_CONTAINS(app.text("attemptDetails"), "Bad key.");
        QCOMPARE(app.server.requests().size(), 2);
    }

    void theProgramStreamsInAndStopEndsTheRequest() {
        Driver app;
        app.server.respondWith(
            {Response::chatThatStalls("```python\nboxes = 4\neggs ="), Response::chat("answer = 1")});
        app.ask("How many?");
        PAL_TRY_SHOWS(app, "programEditor", "boxes = 4\neggs =");
        app.press(Qt::Key_Escape);
        PAL_TRY_SHOWS(app, "attemptList", "Stopped");
        QTRY_COMPARE(app.server.stalledConnections(), 0);
        QVERIFY(!app.find<QAction>("stop").isEnabled());
        app.trigger("run");
        QTRY_COMPARE(app.text("answer"), "1");
    }

    void runReplacesARunUnderWay() {
        Driver app;
        app.server.replyWith({"while True: pass", "answer = 2"});
        app.ask("First?");
        PAL_TRY_SHOWS(app, "attemptList", "Running");
        app.ask("Second?");
        QTRY_COMPARE(app.text("attemptList"), "Attempt 1: Answer: 2\n");
        app.type("question", "Third?");
        PAL_VERIFY_CONTAINS(app.text("answerCaption"), "as it was before");
    }

    void anEditRunsWithoutTheModelAndOutlastsTheNextRun() {
        Driver app;
        app.runProgram("answer = 5 + 6");
        QCOMPARE(app.text("answer"), "11");
        QVERIFY(app.server.requests().isEmpty());
        app.type("programEditor", "while True: pass");
        PAL_TRY_SHOWS(app, "attemptList", "Running");
        app.trigger("stop");
        PAL_TRY_SHOWS(app, "attemptList", "Your edit: Stopped");
        app.runProgram("answer = 12");
        app.server.replyWith({"answer = 1"});
        app.ask("How many?");
        QTRY_COMPARE(app.text("attemptList"), "Attempt 1: Answer: 1\nYour edit: Answer: 12\n");
        app.trigger("nextAttempt");
        app.trigger("discardEdit");
        QCOMPARE(app.text("programEditor"), "answer = 1");
    }

    void badInputIsToldInPlaceAndTheNextRunWorks() {
        Driver app;
        app.server.replyWith({"answer = 7"});
        app.ask("");
        PAL_VERIFY_CONTAINS(app.text("questionMessage"), "empty");
        app.ask("How many?", "");
        PAL_TRY_SHOWS(app, "runMessage", "OPENAI_API_KEY");
        app.ask("How many?", test::ScriptedServer::unreachableUrl());
        PAL_TRY_SHOWS(app, "runMessage", "127.0.0.1");
        QCOMPARE(app.text("question"), "How many?");
        app.ask("How many?");
        QTRY_COMPARE(app.text("answer"), "7");
        QCOMPARE(app.text("runMessage") + app.text("questionMessage"), "");
    }

    void aDeadWorkerIsToldAndReplaced() {
        Driver app;
        app.server.replyWith({"while True: pass", "answer = 7"});
        app.ask("How many?");
        PAL_TRY_SHOWS(app, "attemptList", "Running");
        // Again and again, since a worker that dies before its job is simply replaced.
        QVERIFY(QTest::qWaitFor([&] {
            std::ranges::for_each(ownWorkers(), [](int pid) { kill(pid, SIGKILL); });
            return app.text("runMessage").contains("pal-worker");
        }));
        app.type("question", "How many now?"); // The first reply is in the cache.
        app.clickButton("Try again");
        QTRY_COMPARE(app.text("answer"), "7");
    }

    void theLocalModelIsDownloadedOnlyWhenAsked() {
        Driver app;
        qputenv("HF_ENDPOINT", app.server.origin().toUtf8());
        app.server.respondWith(
            {Response{.headers = {{"x-linked-etag", QByteArray(64, 'a')}, {"x-linked-size", "4000"}}},
             Response{.body = QByteArray(1000, 'g'), .stalls = true}});
        app.trigger("run");
        PAL_VERIFY_CONTAINS(app.text("runMessage"), "has to be downloaded");
        QVERIFY(app.server.requests().isEmpty());
        app.clickButton("Download 1.89 GB");
        QTRY_COMPARE(QFileInfo(localPath(defaultLocalModel()) + ".part").size(), 1000);
        app.clickButton("Cancel");
        PAL_TRY_SHOWS(app, "status", "download was stopped");
        QCOMPARE(app.text("answer"), "285.3");
    }

    void workAndLayoutComeBackAtTheNextStart() {
        Driver app;
        app.server.replyWith({"answer = 7"});
        app.ask("How many?");
        QTRY_COMPARE(app.text("answer"), "7");
        app.runProgram("answer = 8");
        app.type("templateEditor", "Mine: {question}");
        app.trigger("dark");
        app.window->resize(790, 590);
        app.find<QSplitter>("topSplitter").setSizes({1000, 1000});
        const QList<int> sizes = app.find<QSplitter>("topSplitter").sizes();
        ui::applyTheme(ui::Theme::Light);
        app.restart();
        PAL_TRY_SHOWS(app, "programAuthor", "scripted (recorded)");
        QTRY_COMPARE(app.text("answer"), "7");
        QCOMPARE(app.text("question") + app.text("templateEditor") + app.text("templateTitle"),
                 "How many?Mine: {question}math (edited)");
        PAL_VERIFY_CONTAINS(app.find<QWidget>("modelChoice").toolTip(), QUrl(app.server.baseUrl()).authority());
        const QList<int> restored = app.find<QSplitter>("topSplitter").sizes();
        QVERIFY(std::abs(restored[0] - restored[1]) <= 2 && std::abs(sizes[0] - sizes[1]) <= 2);
        QVERIFY(QApplication::palette().color(QPalette::Base).lightness() < 100);
        app.trigger("nextAttempt");
        QTRY_COMPARE(app.text("answer"), "8");
        QCOMPARE(app.server.requests().size(), 1);
    }

    void typedWorkOutlastsACrashAndAnUnwritableFolder() {
        Driver app;
        const QString file = homeFolder() + "/workspace.json";
        QFile::remove(file);
        QVERIFY(QDir().mkpath(file));
        app.type("question", "First words");
        PAL_TRY_SHOWS(app, "storageMessage", "not being kept");
        QVERIFY(QDir().rmdir(file));
        app.type("question", "Typed at length");
        QTRY_COMPARE(app.text("storageMessage"), "");
        app.killAndRestart();
        QCOMPARE(app.text("question"), "Typed at length");
    }

    void closingInTheMiddleOfARunHangsUp() {
        Driver app;
        app.server.respondWith({Response::chatThatStalls("a = 1")});
        app.ask("How many?");
        PAL_TRY_SHOWS(app, "programEditor", "a = 1");
        app.window.reset();
        QTRY_COMPARE(app.server.stalledConnections(), 0);
        QVERIFY(ownWorkers().isEmpty());
    }

    void theSetUpCheckListsTheConfinement() {
        const Driver app;
        app.trigger("doctor");
        const auto saysLandlock = [](const QLabel* label) { return label->text().contains("Landlock ABI"); };
        QTRY_VERIFY_WITH_TIMEOUT(
            std::ranges::any_of(app.find<QWidget>("doctorDialog").findChildren<QLabel*>(), saysLandlock), 30'000);
    }
};

PAL_SUITE(SolvingTest)
#include "solving_test.moc"
