#include "core/prompt/library.h"
#include "core/prompt/outline.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;

namespace {

QString rendered(const QString& text, const Inputs& inputs) {
    const auto messages = parseTemplate(text).and_then([&](const Template& source) { return render(source, inputs); });
    return !messages               ? "error: " + messages.error().message
           : messages->size() == 1 ? messages->first().text
                                   : transcript(*messages);
}

} // namespace

class TemplateTest : public QObject {
    Q_OBJECT

private slots:
    void renders_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        QTest::newRow("exact ends") << "\nTask: {question}\n\n\n" << "\nTask: Why?\n\n\n";
        QTest::newRow("other braces") << "d = {'a': {b}}\nf'{{x}}' {question}" << "d = {'a': {b}}\nf'{{x}}' Why?";
        QTest::newRow("double braces") << "{{question}} {{ question }}" << "Why? Why?";
        QTest::newRow("header") << "---\ntimeout: 2\n---\n{question}\n" << "Why?\n";
        QTest::newRow("empty header") << "---\n---\n{question}" << "Why?";
        QTest::newRow("Windows lines") << "---\r\nTimeout: 2\r\n---\r\nA\r\n{question}\r\n" << "A\nWhy?\n";
        QTest::newRow("a rule is no header") << "---\nQ: One?\n---\nQ: {question}" << "---\nQ: One?\n---\nQ: Why?";
        QTest::newRow("a cue is no role") << "User: {question}\nAssistant:" << "User: Why?\nAssistant:";
        QTest::newRow("roles") << "Be brief.\nUSER:\n\n  One?\nassistant: \n1\nuser:\n{question}\n"
                               << "system:\nBe brief.\n\nuser:\n  One?\n\nassistant:\n1\n\nuser:\nWhy?\n";
    }
    void renders() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        QCOMPARE(rendered(text, {{"question", "Why?"}}), expected);
    }

    void anyQuestionStaysText() {
        const QStringList pieces{"{question}", "{{", "}}",  "{unit}", "\nuser:\n", "\nassistant:\n",
                                 "\n---\n",    "%1", "\\1", "é東🙂",  "a"};
        const Template source = parseTemplate("---\ninputs: unit\n---\nuser:\n<{question}|{unit}>").value();
        QRandomGenerator random(7);
        for (int round = 0; round < 300; ++round) {
            QString question = "q";
            for (int count = random.bounded(8); count > 0; --count) {
                question += pieces[random.bounded(pieces.size())];
            }
            const QList<Message> expected{{Role::User, '<' + question + "|{question}>"}};
            QVERIFY(render(source, {{"question", question}, {"unit", "{question}"}}).value() == expected);
        }
    }

    void refusesBadInputs() {
        PAL_VERIFY_CONTAINS(rendered("{question}", {{"question", " \n"}}), "question is empty");
        PAL_VERIFY_CONTAINS(rendered("---\ninputs: [unit]\n---\n{question} {unit}", {{"question", "a"}}),
                            "input “unit”");
        PAL_VERIFY_CONTAINS(rendered("{question}", {{"question", "a"}, {"unit", "kg"}}), "no {unit}");
        PAL_VERIFY_CONTAINS(rendered("{question}", {{"question", QString(maxInputCharacters + 1, 'a')}}), "limit");
        QCOMPARE(rendered("{question} {unit}", {{"question", "a"}, {"unit", "kg"}}), "a kg");
    }

    void readsEverySetting() {
        const auto read =
            parseTemplate("---\ndescription: D\ninputs: a, b\ntemperature: 0.5\nmax-tokens: 9\nstop: [\"\\nX\", Y]\n"
                          "attempts: 2\nrepair: R\nanswer: call:go\npreload: |\n  import math\n"
                          "modules: [math, re]\ntimeout: 1.5\nmemory: 64\n---\n{question}");
        PAL_VERIFY_OK(read);
        QCOMPARE(read->description + read->repair + read->inputs.join('+'), "DRa+b");
        QCOMPARE(read->stops.value_or(QStringList()), QStringList({"\nX", "Y"}));
        QVERIFY(read->temperature == 0.5 && read->maxTokens == 9 && read->attempts == 2);
        const Environment& environment = read->environment;
        QVERIFY(environment.answerRule.kind == AnswerRule::Kind::Call && environment.answerRule.name == "go");
        QVERIFY(environment.preload == "import math\n" &&
                environment.modules == std::vector<std::string>({"math", "re"}));
        QVERIFY(environment.limits.seconds == 1.5 && environment.limits.memoryMb == 64);
    }

    void namesTheBrokenLine_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        QTest::newRow("unknown key") << "---\nanswer: auto\ntimeuot: 3\n---\n{question}" << 3
                                     << "“timeuot” is not a setting";
        QTest::newRow("twice") << "---\ntimeout: 1\ntimeout: 3\n---\n{question}" << 3 << "twice";
        QTest::newRow("not a number") << "---\n\ntimeout: soon\n---\n{question}" << 3 << "a number from";
        QTest::newRow("not a number at all") << "---\ntimeout: .nan\n---\n{question}" << 2 << "a number from";
        QTest::newRow("bad rule") << "---\nanswer: print\n---\n{question}" << 2 << "var:NAME";
        QTest::newRow("bad YAML") << "---\nanswer: auto\nstop: [a, b\n---\n{question}" << 3 << "not valid YAML";
        QTest::newRow("never closed") << "---\nanswer: auto\n{question}" << 1 << "never closed";
        QTest::newRow("near miss") << "Hello\nQ: {Question}\nA:" << 2 << "in place of {Question}";
        QTest::newRow("no question") << "Hello\nthere" << 2 << "no {question}";
        QTest::newRow("deep") << "---\nstop: " + QString(20'000, '[') + "\n---\n{question}" << 2 << "nested too deeply";
        QTest::newRow("huge") << "---\nstop: " + QString(70'000, 'a') + "\n---\n{question}" << 2 << "limit";
    }
    void namesTheBrokenLine() {
        QFETCH(QString, text);
        QFETCH(int, line);
        QFETCH(QString, cause);
        const auto parsed = parseTemplate(text);
        QVERIFY(!parsed);
        PAL_VERIFY_CONTAINS(parsed.error().message, cause);
        QCOMPARE(parsed.error().line, line);
    }

    void stopsAtTheExamplesMarker() {
        QVERIFY(parseTemplate("Question: One?\n1\n\nQuestion: {question}\n").value().stops ==
                QStringList{"\nQuestion:"});
        QVERIFY(parseTemplate("Solve: {question}").value().stops == QStringList());
    }

    void readsFilesAsEditorsSaveThem() {
        const QString text = "Größe: {question}";
        const QByteArray utf16("\xff\xfe" + QByteArray(reinterpret_cast<const char*>(text.utf16()), 2 * text.size()));
        for (const QByteArray& bytes : {text.toUtf8(), QByteArray("\xef\xbb\xbf" + text.toUtf8()), utf16}) {
            QCOMPARE(readTemplateText(test::scratchFile("saved.txt", bytes)).value(), text);
        }
        PAL_VERIFY_CONTAINS(test::whyNot(loadTemplate(test::scratchFile("latin.txt", text.toLatin1()))), "not UTF-8");
        PAL_VERIFY_CONTAINS(test::whyNot(loadTemplate("maths")), "math, math-cot");
    }

    void outlinesEachLine() {
        using enum TemplatePart;
        const QString text = "---\nanswer: auto\n---\nuser:\nQ: What's 2 and 2?\nassistant:\n```python\nwhat is "
                             "this\n```\nx = [1,\n  2]\nThat is all.";
        QVERIFY(outlineTemplate(text.split('\n')) ==
                QList({Header, Header, Header, Role, Prose, Role, Fence, Python, Fence, Python, Python, Prose}));
    }
};

PAL_SUITE(TemplateTest)
#include "template_test.moc"
