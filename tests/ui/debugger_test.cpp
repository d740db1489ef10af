#include "tests/ui/driver.h"
#include "ui/editors/program_editor.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QSlider>
#include <QTreeWidget>

using namespace pal;
using test::Driver;

namespace {

const char* const program = R"(def double(n):
    return n * 2
bag = {'pens': [1]}
spare = 9
for i in range(50):
    bag['pens'][0] += double(i)
print('done')
answer = bag['pens'][0])";

int markedLine(const Driver& app) {
    return app.find<ui::ProgramEditor>("programEditor").stepLine();
}

} // namespace

class DebuggerTest : public QObject {
    Q_OBJECT

private slots:
    void stepsByKeyAndSlider() {
        const Driver app;
        const QAbstractItemModelTester tester(app.find<QAbstractItemView>("stepList").model());
        app.runProgram(program);
        QCOMPARE(markedLine(app), 8);
        QVERIFY(!app.find<QAction>("stepInto").isEnabled() && !app.find<QAction>("backOut").isEnabled());
        const QList<std::pair<QKeySequence, int>> moves{{Qt::ALT | Qt::Key_Home, 1},
                                                        {Qt::Key_F7, 3},
                                                        {Qt::Key_F6, 4},
                                                        {Qt::Key_F6, 5},
                                                        {Qt::Key_F6, 6},
                                                        {Qt::SHIFT | Qt::Key_F7, 2},
                                                        {Qt::SHIFT | Qt::Key_F8, 6},
                                                        {Qt::Key_F7, 1},
                                                        {Qt::Key_F8, 6},
                                                        {Qt::SHIFT | Qt::Key_F6, 5}};
        for (const auto& [keys, line] : moves) {
            app.press(keys);
            QCOMPARE(markedLine(app), line);
        }
        app.find<QSlider>("timeline").setValue(2);
        QCOMPARE(app.text("stepPosition"), "3 of 256");
        app.press(Qt::CTRL | Qt::Key_4);
        app.press(Qt::Key_Up);
        QCOMPARE(markedLine(app), 3);
    }

    void runsToBreakpointsAndLinesBothWays() {
        const Driver app;
        app.runProgram(program);
        auto& editor = app.find<ui::ProgramEditor>("programEditor");
        editor.goToLine(2);
        app.press(Qt::Key_F9);
        app.press(Qt::SHIFT | Qt::Key_F5);
        app.press(Qt::SHIFT | Qt::Key_F5);
        PAL_VERIFY_CONTAINS(app.text("variables"), "n = 48");
        app.press(Qt::Key_F5);
        PAL_VERIFY_CONTAINS(app.text("variables"), "n = 49");
        app.showTab("inspectorTabs", 2);
        QCOMPARE(app.text("calls"), "double(), line 2\nTop level, line 6\n");
        editor.goToLine(4);
        app.press(Qt::Key_F4);
        PAL_VERIFY_CONTAINS(app.text("programMessage"), "Line 4 does not run after");
        app.press(Qt::SHIFT | Qt::Key_F4);
        QCOMPARE(markedLine(app), 4);
    }

    void foldsLoopsAndOpensThemOnAClick() {
        const Driver app;
        app.runProgram(program);
        PAL_VERIFY_CONTAINS(app.text("stepList"), "All 50 turns");
        app.clickRow("stepList", 3);
        PAL_TRY_SHOWS(app, "stepList", "Turns 1 to 49");
        app.trigger("foldLoops");
        QCOMPARE(app.text("stepList").count('\n'), 256);
    }

    void variablesAndOutputAreTrueToTheStep() {
        const Driver app;
        app.runProgram(program);
        auto& variables = app.find<QTreeWidget>("variables");
        variables.topLevelItem(0)->setExpanded(true);
        app.showTab("inspectorTabs", 1);
        QCOMPARE(app.text("output"), "done\n");
        app.find<QSlider>("timeline").setValue(12);
        QCOMPARE(app.text("output"), "");
        PAL_VERIFY_CONTAINS(app.text("variables"), "bag = {'pens': [3]}\n['pens'] = [3]\nspare = 9");
        QVERIFY(variables.topLevelItem(0)->child(0)->font(1).bold() && !variables.topLevelItem(1)->font(1).bold());
    }

    void aValuesHistoryLeadsToWhereItWasSet() {
        const Driver app;
        app.runProgram(program);
        app.clickRow("variables", 0);
        PAL_TRY_SHOWS(app, "historyTitle", "bag: 50 changes");
        app.clickRow("history", 0);
        QCOMPARE(markedLine(app), 3);
    }

    void dimsWhatDidNotFeedTheAnswer() {
        const Driver app;
        app.runProgram(program);
        auto& editor = app.find<ui::ProgramEditor>("programEditor");
        const auto dimmed = [&] {
            QList<int> lines;
            for (int line = 1; line <= editor.lines(); ++line) {
                if (editor.SendScintilla(QsciScintilla::SCI_INDICATORVALUEAT, ui::ProgramEditor::DimInk,
                                         static_cast<long>(editor.positionFromLineIndex(line - 1, 0))) != 0) {
                    lines << line;
                }
            }
            return lines;
        };
        app.trigger("showOrigin");
        QTRY_COMPARE(dimmed(), QList({4, 7}));
        app.trigger("showOrigin");
        QVERIFY(dimmed().isEmpty());
    }

    void evaluatesAtEachStep() {
        const Driver app;
        app.runProgram(program);
        app.type("expression", "[i + k for k in bag['pens']]");
        QTRY_COMPARE(app.text("expressionValue"), "[2500]");
        app.find<QSlider>("timeline").setValue(12);
        QTRY_COMPARE(app.text("expressionValue"), "[4]");
        app.trigger("firstStep");
        PAL_TRY_SHOWS(app, "expressionValue", "NameError");
    }

    void aLongRunCanBeSteppedAnywhere() {
        const Driver app;
        app.runProgram("xs = []\nfor i in range(150000):\n    xs.append(i)\nanswer = len(xs)");
        QTRY_COMPARE(app.text("stepPosition").remove(','), "300003 of 300003");
        app.find<QSlider>("timeline").setValue(200'000);
        PAL_VERIFY_CONTAINS(app.text("variables"), "i = 99999");
        app.find<QTreeWidget>("variables").topLevelItem(0)->setExpanded(true);
        PAL_VERIFY_CONTAINS(app.text("variables"), "90000 to 99999");
    }
};

PAL_SUITE(DebuggerTest)
#include "debugger_test.moc"
