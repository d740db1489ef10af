#include "core/author/checker.h"
#include "core/author/text_checks.h"
#include "core/prompt/library.h"
#include "tests/support/suite.h"

using namespace pal;

class CheckerTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    static QString flawsOf(const CheckReport& report) {
        QStringList found;
        for (const Flaw& flaw : report.flaws) {
            found << flaw.kind + '@' + QString::number(flaw.line);
        }
        return found.join(' ');
    }

    CheckReport check(const QString& text) { return Checker(m_sandbox).check(text); }

private slots:
    void findsAndFixes_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("flaws");
        QTest::addColumn<bool>("fixable");
        const auto row = [](const char* name, const QString& text, const char* flaws, bool fixable = true) {
            QTest::newRow(name) << text << flaws << fixable;
        };
        const QString ask = "\n\nQ: {question}\n";
        row("cue with gaps",
            "---\nstop: \"\\n\\n\\n\"\n---\nQ: a\n\n# In Python:\n\n\nanswer = 1\n\n\n\nQ: {question}\n\n# In "
            "Python:\n\n\n",
            "", false);
        row("quoted question", "Solve this.\n\"\"\"\n{question}\n\"\"\"\n", "", false);
        row("a format", "Use this format:\nQuestion: the question\nProgram: the code\n\nQuestion: {question}", "",
            false);
        row("on one line",
            "---\nmethod: cot\n---\nQ: a? A: The answer is 2.\n%% expect: 3\nQ: {question} A:", "wrong_answer@5");
        row("mistyped note", "Q: a\n```python\nanswer = 1\n```\n%% expcet: 1" + ask, "unknown_note@5");
        row("no question", "Q: a\nanswer = 1\n", "missing_placeholder@3");
        row("near miss", "Q: {{Question}}", "missing_placeholder@1");
        row("unused input", "---\ninputs: unit\n---\n{question}", "missing_placeholder@2");
        row("unknown", "Answer in {unit}.\n{question}", "unknown_placeholder@1");
        row("unknown, map", "---\ninputs:\n   a: int\n---\n{question} {a} {unit}", "unknown_placeholder@5");
        row("unknown, flow", "---\ninputs: {a: int}\n---\n{question} {a} {unit}", "unknown_placeholder@4");
        row("braces", "End with \\boxed{answer} or \\frac{one}{two}.\nQ: a\nxs = 1\nanswer = f'{xs}'" + ask, "", false);
        row("error", "Q: a\nx = 1\nx = 1 / 0\nanswer = x" + ask, "example_fails@3", false);
        row("wrong", "Q: a\nanswer = 1\n%% expect: 2" + ask, "wrong_answer@3");
        row("right", "Q: a\nanswer = 1200.0\n%% Expect: $1,200" + ask, "", false);
        row("switched off", "%%- Q: a\n%%- answer = 1 / 0" + ask, "", false);
        row("rule", "---\nanswer: var:total\n---\nQ: a\nprint(1)" + ask, "answer_rule@5");
        row("type", "---\nanswer_type: integer\n---\nQ: a\nanswer = 1.5" + ask, "answer_rule@5", false);
        row("stop", "---\nstop: \"\\n\\n\"\n---\nQ: a\nx = 1\n\nanswer = x" + ask, "stop_cuts_example@6");
        row("module", "Q: a\nimport zlib\nanswer = 1" + ask, "module_not_allowed@2");
        row("preload", "---\npreload: 1 / 0\n---\nQ: a\nanswer = 1\nQ: b\nanswer = 2" + ask, "preload_fails@2", false);
        row("examples last", "Q: {question}\n\nQ: a\nanswer = 1\n", "defeats_caching@1");
        row("long tail", "{question}\n" + QString("Be careful. ").repeated(50), "defeats_caching@1", false);
        row("prose",
            "---\nmethod: cot\n---\nQ: a\nA: 2 and 2 is 4. The answer is 4.\n%% expect: 5\n\nQ: {question}\nA:",
            "wrong_answer@6");
    }
    void findsAndFixes() {
        QFETCH(QString, text);
        QFETCH(QString, flaws);
        QFETCH(bool, fixable);
        const CheckReport report = check(text);
        QCOMPARE(flawsOf(report), flaws);
        const std::optional<Fix> fix = report.flaws.value(0).fix;
        QCOMPARE(fix.has_value(), fixable);
        if (fix) {
            QCOMPARE(flawsOf(check(edited(text, fix->edit))), "");
        }
    }

    void everyShippedTemplatePasses() {
        for (const QString& name : shippedTemplateNames()) {
            const CheckReport report = check(readTemplateText(name).value());
            QCOMPARE(name + flawsOf(report), name);
            QVERIFY2(
                std::ranges::all_of(report.examples,
                                    [](const ExampleResult& result) { return result.example.expected.has_value(); }),
                qPrintable(name));
            QVERIFY2(std::ranges::count(report.examples, ExampleResult::State::Passed, &ExampleResult::state) >= 3,
                     qPrintable(name));
        }
    }

    void runsOnlyWhatChanged() {
        using enum ExampleResult::State;
        Checker checker(m_sandbox);
        std::stop_source runNothing;
        runNothing.request_stop();
        const QString text = "Q: a\nanswer = 1\nQ: b\nanswer = 2\nQ: {question}";
        checker.check(text);
        const CheckReport report = checker.check(QString(text).replace('2', '3'), runNothing.get_token());
        QVERIFY(report.examples[0].state == Passed && report.examples[1].state == Waiting);
        QVERIFY(checker.check("---\nanswer: last\n---\n" + text, runNothing.get_token()).examples[0].state == Waiting);
    }

    void aPromptMustLeaveRoomForItsReply() {
        const QString text = "Q: a\nanswer = 1\nQ: {question}";
        QVERIFY(!checkContext(text, {100, true, 2000}) && !checkContext(text, {100'000}));
        const Flaw tight = checkContext(text, {1500, true, 2000}).value();
        QVERIFY(tight.severity == Flaw::Severity::Warning);
        QVERIFY(!checkContext(edited(text, tight.fix.value().edit), {1500, true, 2000}));
        const Flaw over = checkContext(text, {2500, false, 2000}).value();
        QVERIFY(over.severity == Flaw::Severity::Error && over.message.contains("about"));
        QVERIFY(exampleQuestions(edited(text, over.fix.value().edit)).isEmpty());
    }
};

PAL_SUITE(CheckerTest)
#include "checker_test.moc"
