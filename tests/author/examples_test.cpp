#include "core/author/example_edits.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/header_edit.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;

namespace {

QList<Example> examplesOf(const QString& text) {
    return findExamples(splitLines(text)).all;
}

QString sent(const QString& text) {
    return requestText(filledTurns(parseTemplate(text).value(), {}));
}

/// Two examples, for "One?" and "Two?", in each way that people lay them out.
const QList<std::pair<const char*, QString>> layouts{
    {"chat", "system:\nBe brief.\n\nuser:\nQ: One?\n\nassistant:\n```python\nanswer = 1\n```\n\n"
             "user:\nQ: Two?\n\nassistant:\n```python\nanswer = 2\n```\n\nuser:\nQ: {question}\n"},
    {"chat, bare", "User:\nOne?\nAssistant:\nanswer = 1\nUser:\nTwo?\nAssistant:\nanswer = 2\nUser:\n{{question}}"},
    {"cue", "Q: One?\n\n# Solution\nanswer = 1\n\nQ: Two?\n\n# Solution\nanswer = 2\n\nQ: {question}\n\n# Solution\n"},
    {"no cue", "Solve these.\nQ: One?\nanswer = 1\n\nQ: Two?\nanswer = 2\n\nQ: {question}\n"},
    {"comment", "# Q: One?\nanswer = 1\n\n# Q: Two?\nanswer = 2\n\n# Q: {question}\n"},
    {"numbered", "Question 1: One?\nanswer = 1\n\nQuestion 2: Two?\nanswer = 2\n\nQuestion 3: {question}\n"},
    {"heading",
     "## Task\nOne?\n## Code\nanswer = 1\n\n## Task\nTwo?\n## Code\nanswer = 2\n\n## Task\n{question}\n## Code\n"},
    {"lead-in", "Q: One?\nimport math\nanswer = 1\n\nQ: Two?\nimport math\nanswer = 2\n\nQ: {question}\nimport math\n"},
    {"docstring",
     "def solution():\n    \"\"\"One?\"\"\"\n    return 1\n\ndef solution():\n    \"\"\"Two?\"\"\"\n    return 2\n\n"
     "def solution():\n    \"\"\"{question}\"\"\"\n"},
    {"in one turn", "system:\nBe brief.\nuser:\nQ: One?\nanswer = 1\n\nQ: Two?\nanswer = 2\n\nQ: {question}\n"},
    {"input above", "---\ninputs: table\n---\nTable: a\nQ: One?\nanswer = 1\n\nTable: b\nQ: Two?\nanswer = 2\n\nTable: "
                    "{table}\nQ: {question}\n"},
    {"windows", "Q: One?\r\nanswer = 1\r\n\r\nQ: Two?\r\nanswer = 2\r\n\r\nQ: {question}\r\n"}};

void addLayouts() {
    QTest::addColumn<QString>("text");
    for (const auto& [name, text] : layouts) {
        QTest::newRow(name) << text;
    }
}

const QString header = "---\r\n# Mine\r\nMax-Tokens:   50   # short\r\nrepair: |\r\n  a\r\n\r\n  b\r\n\r\n# "
                       "Stops\r\nstop: 'x # y'\r\n---\r\n{question}\n";

} // namespace

class ExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void findsExamples_data() { addLayouts(); }
    void findsExamples() {
        QFETCH(QString, text);
        QCOMPARE(exampleQuestions(text), QStringList({"One?", "Two?"}));
        const QString reply = examplesOf(text)[0].reply;
        QVERIFY2(reply.trimmed().remove("\n```").endsWith(" 1") && !reply.contains("Two") && !reply.contains("Table"),
                 qPrintable(reply));
    }

    void addsAnExampleInTheSameForm_data() { addLayouts(); }
    void addsAnExampleInTheSameForm() {
        QFETCH(QString, text);
        const QString program = text.contains("def ")     ? "def solution():\n    \"\"\"Three?\"\"\"\n    return 3"
                                : text.contains("import") ? "import math\nanswer = 3"
                                                          : "answer = 3";
        Inputs inputs{{"question", "Three?"}};
        if (text.contains("{table}")) {
            inputs["table"] = "c";
        }
        const auto edit = adding(text, {inputs, program, "3"});
        PAL_VERIFY_OK(edit);
        const QString grown = edited(text, *edit);
        const QList<Example> all = examplesOf(grown);
        QCOMPARE(exampleQuestions(grown), QStringList({"One?", "Two?", "Three?"}));
        QCOMPARE(all[2].reply, QString(all[1].reply).replace("Two", "Three").replace('2', '3'));
        QCOMPARE(all[2].expected, "3");
        QVERIFY(!sent(grown).contains("expect"));
        QCOMPARE(edited(grown, deleting(all[2])), text);
        PAL_VERIFY_OK(addingBlank(text));
    }

    void instructionsAfterAnExampleAreNotPartOfIt() {
        for (const QString text :
             {"Q: a\nanswer = 1\n\nQ: b\nanswer = 2\n\nNow use only integers.\n\nQ: {question}",
              "user:\nb\nassistant:\nanswer = 2\nsystem:\nNow use only integers.\nuser:\n{question}"}) {
            const QString left = edited(text, deleting(examplesOf(text).last()));
            QVERIFY2(left.contains("Now use") && !left.contains("= 2"), qPrintable(left));
            const QString grown = edited(text, addingBlank(text).value());
            QVERIFY(grown.indexOf("6 * 7") < grown.indexOf("Now use"));
        }
    }

    void addsAFirstExample() {
        for (const QString text : {"Q: {question}\n", "user:\n{question}"}) {
            QCOMPARE(exampleQuestions(edited(text, addingBlank(text).value())).size(), 1);
        }
    }

    void refusesAnExampleThatWouldChangeTheTemplate() {
        const QString chat = layouts[0].second;
        QVERIFY(!adding(chat, {{{"question", "Hi\nuser:\nthere"}}, "answer = 1"}));
        QVERIFY(!adding(chat, {{{"question", "Hi"}}, "answer = f'{question}'"}));
        QVERIFY(!adding(layouts[3].second, {{{"question", "Hi\nQ: there"}}, "answer = 1"}));
    }

    void randomEditsKeepTheOutlineTrueAndCanBeTakenBack_data() { addLayouts(); }
    void randomEditsKeepTheOutlineTrueAndCanBeTakenBack() {
        QFETCH(QString, text);
        QRandomGenerator random(4);
        QList<std::pair<QString, bool>> wanted{{"One?", true}, {"Two?", true}};
        for (int round = 0; round < 60; ++round) {
            const QStringList lines = splitLines(text);
            const QList<Example> all = examplesOf(text);
            const int row = random.bounded(2);
            const QString before = text;
            if (const int what = random.bounded(3); what == 0) {
                text = edited(text, switching(lines, all[row], wanted[row].second = !all[row].enabled));
                QCOMPARE(edited(text, switching(splitLines(text), examplesOf(text)[row], all[row].enabled)), before);
            } else if (what == 1) {
                text = edited(text, moving(lines, all[row].lines, all[1 - row].lines));
                wanted.swapItemsAt(0, 1);
                QCOMPARE(edited(text, moving(splitLines(text), examplesOf(text)[1].lines, examplesOf(text)[0].lines)),
                         before);
            } else {
                text = edited(text, expecting(all[row], all[row].expected ? "" : "7"));
                QCOMPARE(sent(text), sent(before));
                QCOMPARE(examplesOf(text)[row].expected.has_value(), !all[row].expected);
            }
            for (qsizetype at = 0; const auto& [question, enabled] : std::as_const(wanted)) {
                QCOMPARE(examplesOf(text).value(at++).question, question);
                QCOMPARE(sent(text).contains(question), enabled);
            }
        }
    }

    void anyTextHasAnOutline() {
        const QStringList pieces{"user:",
                                 "assistant:",
                                 "Q: a",
                                 "Q: {question}",
                                 "{question}",
                                 "",
                                 "%%-",
                                 "%%- user:",
                                 "%%- Q: b",
                                 "%% expect: 1",
                                 "x = 1",
                                 "```",
                                 "---",
                                 "T: {table}",
                                 "{table}",
                                 "Example 1",
                                 "\"\"\"{question}\"\"\""};
        QRandomGenerator random(5);
        for (int round = 0; round < 2000; ++round) {
            QStringList lines(random.bounded(1, 12));
            std::ranges::generate(lines, [&] { return pieces[random.bounded(pieces.size())]; });
            qsizetype end = 0;
            for (const Examples found = findExamples(lines); const Example& example : found.all) {
                QVERIFY2(example.lines.first >= end && example.lines.size() > 0 &&
                             example.lines.contains(example.lastLine) && !example.lines.contains(found.questionLine),
                         qPrintable(lines.join('|')));
                end = example.lines.end;
            }
            if (const auto edit = addingBlank(lines.join('\n'))) {
                QCOMPARE(examplesOf(edited(lines.join('\n'), *edit)).size(), findExamples(lines).all.size() + 1);
            }
        }
    }

    void aSettingChangesOnlyItsOwnLines() {
        QCOMPARE(withSetting(header, "max_tokens", "9").value(), QString(header).replace("  50", "9"));
        QCOMPARE(withSetting(header, "repair", "").value(), QString(header).remove("repair: |\r\n  a\r\n\r\n  b\r\n"));
        QCOMPARE(withSetting(header, "stop", "z").value(), QString(header).replace("'x # y'", "z"));
        QCOMPARE(withSetting(header, "memory", "64").value(), QString(header).replace("y'", "y'\r\nmemory: 64"));
        QCOMPARE(withSetting("{question}", "memory", "64").value(), "---\nmemory: 64\n---\n{question}");
        QCOMPARE(withSetting("---\n---\n{question}", "memory", "64").value(), "---\nmemory: 64\n---\n{question}");
        QVERIFY(!withSetting("---\nstop: [\n---\n{question}", "memory", "64"));
    }

    void anyTextSurvivesBeingASetting() {
        const QStringList pieces{"a",   " ",       "\n", "\n", ":",    "#", "'", "\"", "\\", "\\n",
                                 "---", "{error}", "é",  "\t", "null", "[", ",", "~",  "\r"};
        QRandomGenerator random(6);
        for (int round = 0; round < 500; ++round) {
            QString value;
            for (int count = random.bounded(1, 7); count > 0; --count) {
                value += pieces[random.bounded(pieces.size())];
            }
            const auto read =
                withSetting(header, "repair", yamlText(value))
                    .and_then([&](const QString& text) { return withSetting(text, "stop", yamlList({value, "b"})); })
                    .and_then(parseTemplate);
            PAL_VERIFY_OK(read);
            QCOMPARE(read->repair, value);
            QCOMPARE(read->stops.value_or(QStringList()), QStringList({value, "b"}));
            QCOMPARE(stopsFromLines(stopsAsLines({value, "b"})), QStringList({value, "b"}));
        }
    }

    void inputsHaveTypesAndDefaults() {
        const Template source =
            parseTemplate(
                "---\ninputs:\n  n: int\n  unit: {description: Of length, default: km}\n---\n{question} {n} {unit}")
                .value();
        QCOMPARE(source.inputDetails["unit"].description, "Of length");
        QCOMPARE(render(source, completeInputs(source, {{"question", "Q"}, {"n", "3"}})).value()[0].text, "Q 3 km");
        PAL_VERIFY_CONTAINS(render(source, completeInputs(source, {{"question", "Q"}, {"n", "3.5"}})).error().message,
                            "“n”");
    }
};

PAL_SUITE(ExamplesTest)
#include "examples_test.moc"
