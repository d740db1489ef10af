#include "tests/ui/driver.h"
#include "ui/editors/program_editor.h"

#include <QAction>
#include <Qsci/qscilexer.h>

using namespace pal;
using test::Driver;

namespace {

QString lexerOf(const Driver& app, const char* editor) {
    return app.find<QsciScintilla>(editor).lexer()->language();
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void showsEachStatementsTable() {
        Driver app;
        app.type("templateEditor", "---\nlanguage: sql\n---\n{question}");
        QTRY_COMPARE(lexerOf(app, "templateEditor"), "sql");
        app.server.replyWith({"```sql\nSELECT 1 AS first;\nSELECT 2 AS second;\n```"});
        app.ask("Which?");
        PAL_TRY_SHOWS(app, "output", "second");
        QCOMPARE(lexerOf(app, "programEditor"), "sql");
        app.trigger("stepBack");
        QCOMPARE(app.text("output"), "first\n-----\n    1\n");
        QVERIFY(!app.find<QAction>("evaluate").isEnabled() && !app.find<QAction>("showOrigin").isEnabled());
        QVERIFY(!app.find<QWidget>("expression").isVisible());
    }

    void stepsThroughAScriptAsItIsTyped() {
        const Driver app;
        app.type("templateEditor", "---\nlanguage: bash\n---\n{question}");
        QTRY_COMPARE(lexerOf(app, "templateEditor"), "bash");
        app.runProgram("n=$((6 * 7))\necho $n");
        PAL_TRY_SHOWS(app, "stepList", "n = 42");
        QCOMPARE(lexerOf(app, "programEditor"), "bash");
        QCOMPARE(app.find<ui::ProgramEditor>("programEditor").stepLine(), 2);
    }
};

PAL_SUITE(WindowTest)
#include "window_test.moc"
