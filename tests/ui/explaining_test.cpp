#include "tests/ui/driver.h"
#include "ui/editors/program_editor.h"

#include <QApplication>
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
};

PAL_SUITE(ExplainingTest)
#include "explaining_test.moc"
