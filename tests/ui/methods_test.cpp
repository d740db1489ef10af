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

    void editingAStageRerunsItAndThoseAfterIt() {
        Driver app;
        const QString text = "---\nmethod: chain\nresult: eggs\n---\n%% stage: boxes\nBoxes in {question}\n"
                             "%% stage: eggs\n---\ninputs: boxes\n---\nEggs in {question} {boxes}\n"
                             "%% stage: why\n---\nmethod: direct\ninputs: eggs\n---\nExplain {question} {eggs}\n";
        app.type("templateEditor", text);
        app.server.replyWith({"import time\nprint(time.time_ns())\nanswer = 4", "answer = boxes * 6", "Six a box."});
        app.ask("How many?");
        PAL_TRY_SHOWS(app, "status", "Answered after 3 stages");
        QCOMPARE(app.text("attemptList"), "boxes: Answer: 4\neggs: Answer: 24\nwhy: Answer: Six a box.\n");
        QCOMPARE(app.text("programEditor"), "answer = boxes * 6");

        app.clickRow("attemptList", 0);
        const QString firstSteps = app.text("stepList");
        app.type("programEditor", "answer = 5");
        PAL_TRY_SHOWS(app, "attemptList",
                      "boxes, your edit: Answer: 5\neggs, run again: Answer: 30\nwhy, run again: Needs the model");
        QCOMPARE(app.server.requests().size(), 3);
        app.server.replyWith({"answer = boxes * 6", "Five boxes."});
        app.clickRow("attemptList", 5);
        app.clickButton("Ask the model");
        PAL_TRY_SHOWS(app, "attemptList", "why, run again: Answer: Five boxes.");
        app.clickRow("attemptList", 3);
        app.trigger("discardEdit");
        QTRY_VERIFY(!app.text("attemptList").contains("again"));

        app.server.replyWith({"answer = boxes * 12", "A dozen."});
        app.type("templateEditor", QString(text).replace("Eggs in", "Count eggs in"));
        app.ask("How many?");
        QTRY_COMPARE(app.text("attemptList"), "boxes: Answer: 4\neggs: Answer: 48\nwhy: Answer: A dozen.\n");
        app.clickRow("attemptList", 0);
        QCOMPARE(app.text("stepList"), firstSteps);
    }
};

PAL_SUITE(MethodsTest)
#include "methods_test.moc"
