#include "core/exchange/exchange.h"

#include "core/prompt/library.h"
#include "core/sandbox/sandbox.h"
#include "tests/exchange/samples.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QRandomGenerator>

using namespace pal;

class ExchangeTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Result<QList<Converted>> read(const QString& name, const QString& content) {
        return importTemplates(test::scratchFile(name, content.toUtf8()), m_sandbox);
    }

    Converted first(const QString& name, const QString& content) {
        const auto found = read(name, content);
        return found ? found->first() : Converted{.text = found.error().message + "{question}"};
    }

    /// What the model would see for the question "?", with each further input's default, or else its name.
    static QString sent(const QString& palText) {
        const auto messages = parseTemplate(palText).and_then([](const Template& source) {
            Inputs inputs{{"question", "?"}};
            for (const QString& name : source.inputs) {
                inputs[name] = source.inputDetails[name].defaultValue.value_or('<' + name + '>');
            }
            return render(source, inputs);
        });
        return !messages               ? messages.error().message
               : messages->size() == 1 ? messages->first().text
                                       : transcript(*messages);
    }

private slots:
    void readsPythonAsPeopleWriteIt_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("loss");
        const auto row = [](const char* name, const char* source, const char* expected, const char* loss = "") {
            QTest::newRow(name) << source << expected << loss;
        };
        row("stripped", "P = '''\nQ: {question}\n# Code\n'''.strip() + '\\n\\n\\n'", "Q: ?\n# Code\n\n\n");
        row("format", "P = 'd = {{1: {{2}}}}\\n{table} {question}'", "d = {1: {2}}\n<table> ?");
        row("replace", "P = 'd = {1: {2: 3}}\\n{question}'", "d = {1: {2: 3}}\n?");
        row("example's f-string", "P = 'print(f\"{n}\")\\n{question}'", "print(f\"{n}\")\n?");
        row("example's dict", "P = 'd = {}\\nQ: %s'", "d = {}\nQ: ?", "now {question}");
        row("percent", "P = 'x = 7 %% 2\\nQ: %s\\n'", "x = 7 % 2\nQ: ?\n", "now {question}");
        row("named percent", "P = '%(rules)s Q: %(question)s'", "<rules> Q: ?");
        row("positional", "P = 'Table: {}\\nQ: {}'", "Table: <value1>\nQ: ?", "now {question}");
        row("dollar", "P = string.Template('Pay $$5 or $6.\\n${question}')", "Pay $5 or $6.\n?");
        row("tag", "P = 'Q: {{ question }}'", "Q: ?");
        row("f-string", "N = 2\nP = f'Give {N:02} ways: {{1}} {question}'", "Give 02 ways: {1} ?");
        row("pieces", "A = 'Write one short program.\\n'\nP = A + '-' * 3\nP += '\\n{question}'",
            "Write one short program.\n---\n?");
        row("joined", "S = [('a', 1), ('b', 2)]\nP = '\\n'.join(f'{q}={n}' for q, n in S) + '\\n{question}'",
            "a=1\nb=2\n?");
        row("function", "def build(query):\n    text = textwrap.dedent('  Q: ')\n    return text + query", "Q: ?",
            "“query” is now");
        row("no slot", "P = 'Q: One and one?\\nanswer = 2\\n'", "Q: One and one?\nanswer = 2\n\nQ: ?\n",
            "added at its end");
        row("open marker", "P = 'Q: One and one?\\nanswer = 2\\n\\nQ: '", "Q: One and one?\nanswer = 2\n\nQ: ?\n",
            "added");
        row("chat", "P = [{'role': 'developer', 'content': 'Be brief.'}, dict(role='user', content='{question}')]",
            "system:\nBe brief.\n\nuser:\n?\n", "“developer”");
        row("system by name", "A_SYSTEM = 'You write only Python.'\nA_PROMPT = '{question}'",
            "system:\nYou write only Python.\n\nuser:\n?\n", "A_SYSTEM");
        row("role line", "P = 'User:\\n{question}'", " User:\n?", "indented");
        row("note line", "P = '%% expect: 1\\n{question}'", " %% expect: 1\n?", "indented");
        row("rule first", "P = '---\\nstop: here\\n---\\n{question}'", "---\nstop: here\n---\n?");
        row("brace beside a slot", "P = '{{{question}}}'", "{?}");
        row("escaped slot", "P = '{{question}} {question}'", "{ question} ?", "plain text");
        row("call", "P = load() + '{question}'", "<load>?", "Line 1");
        row("branch", "P = '{question}'\nif fast:\n    P += '!'", "?", "Line 2");
        row("key", "API_KEY = 'sk-1'\nP = f'{API_KEY} {question}'", "<API_KEY> ?", "not read");
    }

    void readsPythonAsPeopleWriteIt() {
        QFETCH(QString, source);
        QFETCH(QString, expected);
        QFETCH(QString, loss);
        const Converted found = first("p.py", source);
        QCOMPARE(sent(found.text), expected);
        PAL_VERIFY_CONTAINS(found.losses.join('\n'), loss);
        QCOMPARE(found.losses.isEmpty(), loss.isEmpty());
    }

    void listsEachPromptAndRunsNothing() {
        const auto found = read("p.py", "MODEL = 'm-1'\nA = 'a {question}'\nraise SystemExit\nwhile True: pass\n"
                                        "class Kit:\n    B = {'hard': 'b {question}'}\n");
        PAL_VERIFY_OK(found);
        QCOMPARE(found->size(), 2);
        QCOMPARE(found->last().name, "Kit.B.hard");
    }

    void readsPromptyVersion1() {
        qputenv("PAL_TEST_SECRET", "looked-up");
        const Converted found = first("one.prompty", test::promptyVersion1);
        QCOMPARE(sent(found.text),
                 "system:\nHelp <shop.name>.\n\nuser:\n1 < 2\n\nassistant:\nanswer = True\n\nuser:\n?\n");
        const Template source = parseTemplate(found.text).value();
        QCOMPARE(source.maxTokens, 300);
        QCOMPARE(source.stops, QStringList{"\nQ:"});
        for (const char* loss : {"model.configuration", "top_p", "never looked up", "“shots”", "“upper”", "authors"}) {
            PAL_VERIFY_CONTAINS(found.losses.join('\n'), loss);
        }
        for (const char* secret : {"sk-plain", "sk-fallback", "looked-up"}) {
            QVERIFY(!(found.text + found.losses.join('\n')).contains(secret));
        }
    }

    void readsPromptyVersion2() {
        const Converted found = first("two.prompty", test::promptyVersion2);
        QCOMPARE(sent(found.text), "system:\nRound to 2 places.\n\nsystem:\n# user: Bob\n\nuser:\n?\n");
        const Template source = parseTemplate(found.text).value();
        QCOMPARE(source.description, "Sums --- quickly");
        QCOMPARE(source.inputDetails["places"], (InputDetails{AnswerType::Integer, "Digits", "2"}));
        for (const char* loss : {"“temperature”", "thread", "attributes", "“developer”", "tools", "line 2"}) {
            PAL_VERIFY_CONTAINS(found.losses.join('\n'), loss);
        }
    }

    void keepsALoopsVariableApartFromAnInput() {
        const Converted found =
            first("l.prompty", "user:\n{% for question in ['a', 'b'] %}{{question}} {% endfor %}{{question}}");
        QCOMPARE(sent(found.text), "a b ?");
    }

    void theCommandLineChoosesByNameAndSparesItsInput() {
        const QString source = test::scratchFile("two.py", "A = 'a {question}'\nB = 'b {question}'");
        const QString made = test::scratchPath("made.pal");
        const auto palwb = [](const QStringList& arguments) {
            return QProcess::execute(besideProgram("palwb"), arguments);
        };
        QCOMPARE(palwb({"import", source, "-o", made}), 2);
        QCOMPARE(palwb({"import", source, "--name", "B", "-o", source}), 2);
        QCOMPARE(palwb({"import", source, "--name", "B", "-o", made}), 0);
        QCOMPARE(palwb({"export", made, "--format", "prompty", "-o", made + ".prompty"}), 0);
        QVERIFY(readTemplateText(made + ".prompty")->endsWith("---\nuser:\nb {{question}}\n"));
    }

    void readsMustache() {
        const Converted found =
            first("m.prompty", "---\ntemplate: {format: mustache}\ninputs: {shots: {default: [{q: a < b}]}}\n---\n"
                               "user:\n{{#shots}}{{q}};{{/shots}} {# {{{question}}}");
        QCOMPARE(sent(found.text), "a < b; {# ?");
        PAL_VERIFY_CONTAINS(found.losses.join('\n'), "HTML");
    }

    void readsTheDemosOfADspyProgram() {
        const auto found = read("program.json", test::dspyProgram);
        PAL_VERIFY_OK(found);
        QCOMPARE(found->size(), 2);
        QCOMPARE(parseTemplate(found->first().text)->method, Method::ChainOfThought);
        PAL_VERIFY_CONTAINS(
            sent(found->first().text),
            "user:\nFull Story: Two pairs.\nQuestion: Socks?\n\nassistant:\nTwice two.\nThe answer is 4.\n\n"
            "user:\nFull Story: <full_story>\nQuestion: ?\n");

        const Converted& program = found->last();
        PAL_VERIFY_CONTAINS(program.text, "```\n%% expect: 6\n");
        PAL_VERIFY_CONTAINS(program.losses.join('\n'), "1 of 2");
        PAL_VERIFY_CONTAINS(program.losses.join('\n'), "solve.generate_output.predict");
        const Template source = parseTemplate(program.text).value();
        const Job job{source.turns[2].text.section("```", 1, 1).section('\n', 1).toStdString(), source.environment};
        QCOMPARE(m_sandbox.runAndWait(job).answer, "6");
    }

    void refusesWithTheLine_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("content");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QString& content, const char* message) {
            QTest::newRow(name) << name << content << message;
        };
        row("broken.py", "A = 1\nB = 'open", "line 2: This is not valid Python");
        row("deep.py", "\nA = " + QString(150, '[') + QString(150, ']'), "line 2: This is nested deeper");
        row("doubling.py", "A = 'x' * 5000000\nA += A", "line 2: This value is larger");
        row("large.py", QString(2 << 20, '#'), "limit of 1");
        row("half.py", "P = '\\ud83d {question}'", "P holds a NUL or half");
        row("none.py", "x = 1", "No string constant");
        row("open.prompty", "\n---\nname: a\n", "line 2: The header that starts here");
        row("yaml.prompty", "---\nname: a\nb: c: d\n---\nx", "line 3: The header cannot");
        row("deep.prompty", "---\n\na: " + QString(40, '[') + QString(40, ']') + "\n---\nx",
            "line 3: The header cannot");
        row("circular.prompty", "---\na: &a [*a]\n---\nx", "32 levels");
        row("jinja.prompty", "---\n---\nuser:\n{% fi %}", "line 4: Jinja2");
        row("compare.prompty", "user:\n{% if n > 3 %}x{% endif %}", "line 2: The body cannot");
        row("include.prompty", "user:\n{% include 'a' %}", "line 2: Jinja2 cannot read this: other files");
        row("broken.json", "{\n\"demos\": [,\n]}", "line 2: This is not valid JSON");
        row("deep.json", '\n' + QString(2000, '['), "line 2: This is nested deeper");
        row("other.json", "{\"a\": 1}", "not a saved DSPy program");
        row("other.txt", "{question}", "must end in");
    }

    void refusesWithTheLine() {
        QFETCH(QString, name);
        QFETCH(QString, content);
        QFETCH(QString, message);
        PAL_VERIFY_CONTAINS(test::whyNot(read(name, content)), message);
    }

    void shippedTemplatesComeBackFromBothFormats() {
        for (const QString& name : shippedTemplateNames()) {
            const QString text = readTemplateText(name).value();
            if (parseTemplate(text)->chain) {
                PAL_VERIFY_CONTAINS(test::whyNot(exportTemplate(text, ForeignFormat::Prompty)), "several prompts");
                continue;
            }
            const QString back = first("s.prompty", exportTemplate(text, ForeignFormat::Prompty)->text).text;
            QCOMPARE(sent(back), sent(text));
            QCOMPARE(parseTemplate(back)->environment.preload, parseTemplate(text)->environment.preload);
            QCOMPARE(parseTemplate(back)->stops, parseTemplate(text)->stops);
            QCOMPARE(sent(exportTemplate(text, ForeignFormat::PlainText)->text), sent(text));
        }
    }

    void exportNamesWhatItChanges() {
        const QString text =
            "---\ndescription: ${env:HOME}\ntimeout: 3\ninputs: {a-b: {type: number, default: 2}}\n---\n"
            "# user:\n%% expect: 1\n{a-b} {question}\n\n";
        const Converted prompty = exportTemplate(text, ForeignFormat::Prompty).value();
        QVERIFY(prompty.text.endsWith("user:\n# user\n{{a_b}} {{question}}\n"));
        for (const char* loss : {"look it up", "timeout", "“a_b”", "colon", "%%", "end (2)"}) {
            PAL_VERIFY_CONTAINS(prompty.losses.join('\n'), loss);
        }
        QCOMPARE(parseTemplate(first("e.prompty", prompty.text).text)->inputDetails["a_b"],
                 (InputDetails{AnswerType::Number, "", "2"}));
        PAL_VERIFY_CONTAINS(exportTemplate(text, ForeignFormat::PlainText)->losses.first(),
                            "description, timeout, inputs");
    }

    void anyTextComesBackFromPrompty() {
        const QStringList pieces{"{",  "}", "{{", "}}", "{%", "%}",  "{#",  "#}",  "{question}",
                                 "\n", " ", "'",  "\"", "\\", "é😀", "---", "+++", "x"};
        QRandomGenerator random(4);
        const auto jumble = [&] {
            QString text;
            for (int count = 0; count < 12; ++count) {
                text += pieces[random.bounded(pieces.size())];
            }
            return text;
        };
        for (int round = 0; round < 20; ++round) {
            const QString preload = 'x' + jumble().remove('\n') + 'x';
            const QString text = "---\npreload: |-\n  " + preload + "\n---\n" + jumble() + "{question}" + jumble();
            const QString prompty = exportTemplate(text, ForeignFormat::Prompty)->text;
            const QString back = first("r.prompty", prompty).text;
            QCOMPARE(sent(back), sent(text));
            QCOMPARE(parseTemplate(back)->environment.preload, preload.toStdString());
            QCOMPARE(prompty.indexOf("---", 3), prompty.indexOf("\n---\n") + 1);
        }
    }
};

PAL_SUITE(ExchangeTest)
#include "exchange_test.moc"
