#include "core/base/files.h"
#include "core/teach/shelf.h"
#include "tests/ui/driver.h"
#include "ui/teach/markdown_view.h"

#include <QAction>
#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>

using namespace pal;
using test::Driver;
using test::Response;

namespace {

const QString question = "A van carries 26 crates. How many do 14 vans carry?";

/// What that part shows in each column of the Compare page.
QString columns(const Driver& app, const char* name, const char* property = "text") {
    QStringList texts;
    for (const QWidget* part : app.window->findChildren<QWidget*>(name)) {
        texts << (part->isVisible() ? QStringList(part->property(property).toString()) : QStringList());
    }
    return texts.join('|');
}

Response byMethod(const test::ReceivedRequest& request) {
    return Response::chat(request.prompt().contains("step by step") ? "26 * 14 = 354 crates.\nThe answer is 354."
                          : request.prompt().contains("at once")    ? "The answer is 360."
                                                                    : "answer = 26 * 14");
}

void compare(Driver& app) {
    app.server.respondBy(byMethod);
    app.ask(question);
    app.trigger("showCompare");
    app.trigger("run");
}

void startLesson(const Driver& app, const QString& name) {
    app.trigger("showLessons");
    app.clickRow("lessonList", static_cast<int>(shippedLessonNames().indexOf(name)));
    app.trigger("startLesson");
}

} // namespace

class TeachingTest : public QObject {
    Q_OBJECT

private slots:
    void threeMethodsAnswerSideBySideAndASlipIsMarked() {
        Driver app;
        compare(app);
        QTRY_COMPARE(columns(app, "contenderAnswer"), "360|354|364");
        PAL_VERIFY_CONTAINS(columns(app, "contenderReply", "plainText"), "354 ✗ really 364");
        PAL_TRY_SHOWS(app, "agreement", "a slip of arithmetic");
        app.type("compareQuestion", "Another?");
        PAL_TRY_SHOWS(app, "agreement", "as it was before");
        app.window->findChildren<QAction*>("openContender")[1]->trigger();
        QTRY_COMPARE(app.text("answer"), "354");
        QVERIFY(app.find<QWidget>("answer").isVisible());
        PAL_VERIFY_CONTAINS(app.text("programMessage"), "364");
    }

    void allColumnsStreamAtOnceAndStopTogether() {
        Driver app;
        app.server.respondWith({Response::chatThatStalls("Let me see")});
        app.ask(question);
        app.trigger("stop");
        app.trigger("showCompare");
        app.trigger("run");
        QTRY_COMPARE(columns(app, "contenderReply", "plainText"), "Let me see|Let me see|Let me see");
        app.window->findChildren<QAction*>("removeContender")[0]->trigger();
        QTRY_COMPARE(app.server.stalledConnections(), 2);
        app.trigger("stop");
        QTRY_COMPARE(columns(app, "contenderAnswer"), "Stopped|Stopped");
        app.restart();
        app.trigger("showCompare");
        QTRY_COMPARE(columns(app, "contenderTemplate", "currentText"), "math-cot|math");
    }

    void biggerNumbersAreAskedAgain() {
        Driver app;
        compare(app);
        PAL_TRY_SHOWS(app, "agreement", "differ");
        app.trigger("bigger");
        const QString bigger = app.text("compareQuestion");
        QVERIFY(bigger.size() > question.size() + 5);
        QTRY_VERIFY(app.server.requests().last().prompt().endsWith(bigger));
        app.type("compareQuestion", "Why?");
        app.trigger("bigger");
        PAL_VERIFY_CONTAINS(app.text("compareQuestionMessage"), "number");
    }

    void everyLessonCanBeGoneThroughWithNoModel() {
        const Driver app;
        for (const QString& name : shippedLessonNames()) {
            startLesson(app, name);
            for (const Lesson lesson = *loadLesson(name); const LessonStep& step : lesson.steps) {
                PAL_TRY_SHOWS(app, "guideText", step.title);
                const auto answers = [&] {
                    return columns(app, step.exhibits.size() > 1 ? "contenderAnswer" : "answer");
                };
                if (!step.reveal.isEmpty()) {
                    QTRY_COMPARE(answers(), QStringList(step.exhibits.size(), "?").join('|'));
                    app.trigger("lessonNext");
                }
                QTRY_VERIFY(!app.find<QAction>("stop").isEnabled());
                QTRY_VERIFY(!answers().contains('?') && !answers().isEmpty());
                QCOMPARE(app.window->width(), 1366);
                app.trigger("lessonNext");
            }
            QVERIFY(app.find<QWidget>("lessonList").isVisible());
        }
        QVERIFY(app.server.requests().isEmpty());
    }

    void theUsersWorkOutlastsALessonAndACrashInIt() {
        Driver app;
        app.type("question", "Mine?");
        app.runProgram("answer = 'mine'");
        startLesson(app, "first-program");
        QTRY_COMPARE(app.text("answer"), "399");
        QVERIFY(!app.text("attemptList").contains("Your edit"));
        app.type("programEditor", "answer = 'in the lesson'");
        QTRY_COMPARE(app.text("answer"), "in the lesson");
        QTRY_VERIFY(readTextFile(homeFolder() + "/workspace.json", 1 << 20).value_or("").contains("'mine'"));
        QVERIFY(!readTextFile(homeFolder() + "/workspace.json", 1 << 20)->contains("depot"));
        app.trigger("leaveLesson");
        app.trigger("showSolve");
        QCOMPARE(app.text("question"), "Mine?");
        app.clickRow("attemptList", 1);
        QTRY_COMPARE(app.text("answer"), "mine");
    }

    void goingLiveUsesTheLessonsTemplate() {
        Driver app;
        app.server.replyWith({"answer = 77"});
        app.ask("One?");
        QTRY_COMPARE(app.text("answer"), "77");
        startLesson(app, "first-program");
        QTRY_COMPARE(app.text("answer"), "399");
        app.trigger("goLive");
        QTRY_COMPARE(app.text("answer"), "77");
        PAL_VERIFY_CONTAINS(app.server.requests().last().prompt(), "lilies");
        PAL_VERIFY_CONTAINS(app.text("guideCredit"), "Live");
        app.trigger("goLive");
        QTRY_COMPARE(app.text("answer"), "399");
        PAL_VERIFY_CONTAINS(app.text("guideCredit"), "SmolLM3");
    }

    void aClickerStepsAndThenReveals() {
        const Driver app;
        const double usual = app.find<QWidget>("question").font().pointSizeF();
        app.trigger("hideAnswers");
        app.trigger("present");
        QVERIFY(app.find<QWidget>("question").font().pointSizeF() > usual * 1.2);
        QCOMPARE(app.text("stepPosition"), "1 of 7");
        for (const char* part : {"answer", "attemptList", "attemptDetails", "stepList"}) {
            QVERIFY2(!app.text(part).contains("285.3"), part);
        }
        app.find<QWidget>("programEditor").setFocus();
        for (int click = 0; click < 6; ++click) {
            app.press(Qt::Key_PageDown);
        }
        QCOMPARE(app.text("stepPosition") + app.text("answer"), "7 of 7?");
        app.press(Qt::Key_PageDown);
        QCOMPARE(app.text("answer"), "285.3");
        app.press(Qt::Key_PageUp);
        QCOMPARE(app.text("stepPosition"), "6 of 7");
        app.trigger("present");
        QCOMPARE(app.find<QWidget>("question").font().pointSizeF(), usual);
    }

    void hiddenAnswersStayHiddenInEveryView() {
        const Driver app;
        app.trigger("hideAnswers");
        app.trigger("present");
        startLesson(app, "clean-but-wrong");
        app.trigger("lessonNext");
        app.trigger("lessonNext");
        PAL_TRY_SHOWS(app, "worked", "Hidden");
        QCOMPARE(app.text("hints") + app.text("lineUpSteps"), "");
        app.trigger("reveal");
        PAL_TRY_SHOWS(app, "lineUpSteps", "15: they part here");
        app.trigger("leaveLesson");
        QTRY_COMPARE(app.text("answer") + app.text("stepPosition"), "?1 of 7");
        app.trigger("clickForward");
        PAL_VERIFY_CONTAINS(app.text("guidePosition"), "1 of 3: Clean");
    }

    void aTeacherKeepsAComparisonAndAnEditAsALesson() {
        Driver app;
        compare(app);
        PAL_TRY_SHOWS(app, "agreement", "differ");
        app.trigger("addToLesson");
        app.find<QDialog>("lessonDialog").accept();
        PAL_VERIFY_CONTAINS(app.text("lessonDialogMessage"), "name");
        app.find<QLineEdit>("lessonTitle").setText("Vans & <b>crates</b>");
        app.find<QPlainTextEdit>("stepText").setPlainText("Look *here*: <img src='x'>");
        QTest::keyClick(&app.find<QLineEdit>("stepTitle"), Qt::Key_Return);
        QTRY_VERIFY(app.window->findChild<QDialog*>("lessonDialog") == nullptr);

        app.trigger("showSolve");
        app.runProgram("answer = 14 * 26 + 1");
        app.trigger("addToLesson");
        app.find<QDialog>("lessonDialog").accept();
        app.clickButton("Try the lesson");
        QTRY_COMPARE(columns(app, "contenderAnswer"), "360|354|364");
        PAL_VERIFY_CONTAINS(app.find<ui::MarkdownView>("guideText").toPlainText(), "Look here: <img src='x'>");
        app.trigger("lessonNext");
        QTRY_COMPARE(app.text("answer"), "365");
        PAL_VERIFY_CONTAINS(app.text("guideCredit") + app.text("programAuthor"), "illustration");
    }

    void aSolutionIsExportedAsAPage() {
        const Driver app;
        const QString path = test::scratchPath("solution.html");
        Driver::answerDialog([&](QWidget& dialog) {
            dialog.findChild<QLineEdit*>()->setText(path);
            static_cast<QDialog&>(dialog).accept();
        });
        app.trigger("exportHandout");
        PAL_TRY_SHOWS(app, "classroomMessage", "Saved");
        PAL_VERIFY_CONTAINS(readTextFile(path, 1 << 20).value_or(""), "285.3");
    }
};

PAL_SUITE(TeachingTest)
#include "teaching_test.moc"
