#include "tests/ui/driver.h"
#include "ui/editors/program_editor.h"

#include <QApplication>
#include <QComboBox>
#include <QPlainTextEdit>

using namespace pal;
using test::Driver;

namespace {

const QString question = "A shelf holds 30 jars. A cook adds 8 and takes 5. How many jars are there?";
const QString forgetful = "jars = 30\nadded = 8\nanswer = jars + added";

} // namespace

class ExplainingTest : public QObject {
    Q_OBJECT

private slots:
    void aRightAnswerInCentsHasNoHint() {
        const Driver app;
        QTRY_COMPARE(app.find<QPlainTextEdit>("question").extraSelections().size(), 5);
        QCOMPARE(app.text("answer") + app.text("hints"), "285.3");
    }

    void aHintShowsUntilTheProgramIsMended() {
        Driver app;
        app.server.replyWith({forgetful});
        app.ask(question);
        PAL_TRY_SHOWS(app, "hints", "5");
        app.type("programEditor", forgetful + " - 5");
        QTRY_COMPARE(app.text("answer"), "33");
        QTRY_COMPARE(app.find<QPlainTextEdit>("question").extraSelections().size(), 3);
        QCOMPARE(app.text("hints"), "");
    }

    void pointingAtAQuantityMarksItsCode() {
        Driver app;
        app.server.replyWith({forgetful});
        app.ask(question);
        PAL_TRY_SHOWS(app, "hints", "5");
        auto& field = app.find<QPlainTextEdit>("question");
        const QPoint at = field.cursorRect(field.document()->find("3")).center();
        QMouseEvent move(QEvent::MouseMove, at, at, Qt::NoButton, {}, {});
        QApplication::sendEvent(field.viewport(), &move);
        const auto boxed = [&](const char* part) {
            return app.find<QsciScintilla>("programEditor")
                       .SendScintilla(QsciScintilla::SCI_INDICATORVALUEAT, ui::ProgramEditor::LinkBox,
                                      static_cast<long>(forgetful.indexOf(part))) != 0;
        };
        QVERIFY(boxed("30") && !boxed("8"));
    }

    void theProgramFollowsARetypedNumber() {
        Driver app;
        app.server.replyWith({forgetful});
        app.ask(question);
        PAL_TRY_SHOWS(app, "hints", "5");
        app.type("question", QString(question).replace("30", "8"));
        QTRY_COMPARE(app.text("answer"), "16");
        app.type("question", QString(question).replace("30", "1,000"));
        QTRY_COMPARE(app.text("answer"), "1008");
        PAL_VERIFY_CONTAINS(app.text("attemptList"), "What if");
        app.type("question", QString(question).replace("5", "6"));
        PAL_VERIFY_CONTAINS(app.text("questionMessage"), "5");
        app.type("question", "A shelf holds 40 cups.");
        QCOMPARE(app.text("programEditor"), QString(forgetful).replace("30", "1000"));
        QCOMPARE(app.server.requests().size(), 1);
    }

    void aWorkedSolutionShowsWhereTheProgramParts() {
        Driver app;
        app.server.replyWith(
            {"jars = 30\nmore = jars * 8\nanswer = more - 5", "30 + 8 = 38. 38 - 5 = 33. The answer is 33."});
        app.ask(question);
        QTRY_COMPARE(app.text("answer"), "235");
        app.trigger("lineUp");
        QTRY_VERIFY(app.find<QWidget>("worked").isEnabled());
        app.type("worked", "30 * 8 = 240, and 240 - 5 = 235.");
        PAL_TRY_SHOWS(app, "lineUpVerdict", "both come to 235");
        app.clickButton("Ask the model for a chain");
        PAL_TRY_SHOWS(app, "lineUpSteps", "38: they part here");
        PAL_TRY_SHOWS(app, "hints", "Line 2 makes `more` 240");
        QCOMPARE(app.text("stepPosition"), "2 of 3");
        app.type("programEditor", "jars = 30\nmore = jars + 8\nanswer = more - 5");
        PAL_TRY_SHOWS(app, "lineUpVerdict", "both come to 33");

        auto& source = app.find<QComboBox>("lineUpSource");
        QTest::keyClick(&source, Qt::Key_Down);
        PAL_TRY_SHOWS(app, "hints", "the other program has 240");
    }

    void aSweepPlotsTheAnswerAndAPointIsAWhatIf() {
        Driver app;
        app.server.replyWith({forgetful});
        app.ask(question);
        PAL_TRY_SHOWS(app, "hints", "5");
        app.trigger("sweep");
        auto& chart = app.find<QWidget>("sweepChart");
        QTRY_VERIFY(chart.accessibleDescription().endsWith("60 gives 68"));
        app.type("sweepTo", "3");
        QTRY_COMPARE(chart.accessibleDescription(), "1 gives 9\n2 gives 10\n3 gives 11");
        chart.setFocus();
        app.press(Qt::Key_Right);
        app.press(Qt::Key_Return);
        QTRY_COMPARE(app.text("answer"), "10");
        PAL_VERIFY_CONTAINS(app.text("question"), "holds 2 jars");
        PAL_VERIFY_CONTAINS(app.find<QComboBox>("sweepQuantity").itemText(2), "not linked");
    }
};

PAL_SUITE(ExplainingTest)
#include "explaining_test.moc"
