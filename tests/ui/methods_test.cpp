#include "tests/ui/driver.h"

using namespace pal;
using test::Driver;

class MethodsTest : public QObject {
    Q_OBJECT

private slots:
    void turnsShowAndCanBeEdited() {
        Driver app;
        app.type("templateEditor", "---\nmethod: react\n---\nQ: {question}\n");
        app.server.replyWith({"Thought: Count the boxes.\n```python\nboxes = 4\nprint(boxes)\n```",
                              "Thought: Now the eggs.\n```python\neggs = boxes * 6\neggs\n```", "Final answer: 24"});
        app.ask("How many eggs?");
        PAL_TRY_SHOWS(app, "status", "Answered after 3 turns");
        QCOMPARE(app.text("attemptList"), "Turn 1: Saw: 4\nTurn 2: Saw: 24\nTurn 3: Answer: 24\n");
        app.trigger("addExample");
        PAL_VERIFY_CONTAINS(app.text("templateEditor"), "```\nObservation: 24\nFinal answer: 24\n%% expect: 24");

        app.clickRow("attemptList", 1);
        PAL_VERIFY_CONTAINS(app.text("attemptDetails"), "Thought: Now the eggs.\nObservation: 24");
        PAL_VERIFY_CONTAINS(app.text("variables"), "boxes");
        app.type("expression", "boxes + eggs");
        PAL_TRY_SHOWS(app, "expressionValue", "28");

        app.type("programEditor", "boxes * 12");
        PAL_TRY_SHOWS(app, "attemptList", "Turn 2, your edit: Saw: 48");
        app.restart();
        PAL_TRY_SHOWS(app, "attemptList", "Turn 3: Answer: 24");
        app.clickRow("attemptList", 3);
        PAL_TRY_SHOWS(app, "attemptList", "Turn 2, your edit: Saw: 48");
        QCOMPARE(app.server.requests().size(), 3);
    }
};

PAL_SUITE(MethodsTest)
#include "methods_test.moc"
