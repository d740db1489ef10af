#include "core/solve/diff.h"
#include "core/solve/extract.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;

class ExtractTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheProgram_data() {
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("program");
        const auto row = [](const char* name, const QString& reply, const QString& program = "x = 1") {
            QTest::newRow(name) << reply << program;
        };
        row("bare", "\n x = 1\n");
        row("spelling", "``` Python3 title=a\r\nx = 1\r\n```\r\n");
        row("tildes", "~~~py\nx = 1\n~~~");
        row("unlabelled", "Here:\n```\nx = 1\n```\nOutput:\n```\ny = 2\n```");
        row("language on its own line", "```\npython\nx = 1\n```");
        row("opened mid-line", "Here it is: ```python\nx = 1\n```");
        row("closed mid-line", "```python\nx = 1```\nDone.");
        row("on one line", "```python x = 1```");
        row("in a quote", "> ```python\n> x = 1\n> ```");
        row("in a list", "- Code:\n\n  ```python\n  x = 1\n  ```");
        row("indented fence", "Code:\n\n    ```python\n    x = 1\n    ```\n");
        row("in a tag", "<answer>\n```python\nx = 1\n```\n</answer>");
        row("code tags", "<code>x = 1</code>");
        row("code span", "The program is: `x = 1`");
        row("only a closing fence", "x = 1\n```\nThat sets it.");
        row("other fences", "```bash\npip install x\n```\n```python\nx = 1\n```\n```json\n{}\n```\n```\ny = 2\n```");
        row("output in a Python fence", "```python\nx = 1\n```\nOutput:\n```python\n25\n```");
        row("session", "```python\n>>> x = 1\n>>> x\n1\n```", "x = 1\nx");
        row("fences join", "```python\nx = 1\n```\nThen:\n```py\ny = x\n```", "x = 1\n\ny = x");
        row("fence in a string", "````python\ns = '''\n```\n'''\n````", "s = '''\n```\n'''");
        row("backticks in bare code", "s = 'a ``` b'", "s = 'a ``` b'");
        row("markup in a string", "s = '''\nuse: `x`\n</code>\n'''", "s = '''\nuse: `x`\n</code>\n'''");
        row("prose on the closing fence", "```python\nx = 1\n```So it is 1.");
        row("fence indented, code not", "- a\n  ```python\nx = 1\n  ```");
        row("end-of-text mark", "```python\nx = 1\n```<|im_end|>");
        row("label and mark", "A: x = 1</s>");
        row("broken last line", "x = 1\nfinal x = x + 4", "x = 1\nfinal x = x + 4");
        row("broken first line", "my x = 2\nx = 1", "my x = 2\nx = 1");
        row("LaTeX", "We have:\n\\[\nx = 4 \\times 6\n\\]\nSo 24.", "");
        row("reasoning", "draft = 0\n</think>\nx = 1");
        row("prose after", "x = 1\n\nSo there's 1 of them, as in f(x).\n1");
        row("claimed output", "x = 1\nOutput:\nx = 2");
        row("echoed question", "Q: How many?\n\n**Solution**\nx = 1");
        row("sentence between", "x = 1\nNow double it:\ny = 2 * x", "x = 1\n\ny = 2 * x");
        row("last expression", "# one\nx = 1\nx + 1", "# one\nx = 1\nx + 1");
        row("maths in a docstring", "s = \"\"\"\n$$\nx = 1\n\"\"\"\nanswer = 2",
            "s = \"\"\"\n$$\nx = 1\n\"\"\"\nanswer = 2");
        row("prose in a docstring", "def f():\n    \"\"\"It's one.\n\nReally it is.\"\"\"\n    return 1",
            "def f():\n    \"\"\"It's one.\n\nReally it is.\"\"\"\n    return 1");
        row("broken code stays", "x = 1\ny = 2 apples", "x = 1\ny = 2 apples");
        row("a sum", "4 * 6", "4 * 6");
        row("a bare number", "24", "");
        row("a date", "12/25/2021", "");
        row("prose", "If it rains, we can't tell: for example (see above).\nAnswer: 24", "");
        row("unfinished reasoning", "<think>\nx = 1", "");
    }
    void findsTheProgram() {
        QFETCH(QString, reply);
        QFETCH(QString, program);
        QCOMPARE(extractProgram(reply).text, program);
    }

    void goesOnFromTheTemplate_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("program");
        const QString imports = "Q: A?\nimport os\ny = 0\n\nQ: {question}\n\n# Solution\nimport datetime\n";
        const QString function = "Q: {question}\nimport math\ndef solution():\n";
        const QString whole = "import math\ndef solution():\n    x = 1\n    return x";
        QTest::newRow("imports") << imports << "x = 1" << "import datetime\nx = 1";
        QTest::newRow("imports, fenced reply") << imports << "```python\nx = 1\n```" << "import datetime\nx = 1";
        QTest::newRow("repeated") << imports << "import datetime\nx = 1" << "import datetime\nx = 1";
        QTest::newRow("no code to start") << imports << "I cannot tell." << "";
        QTest::newRow("a comment only") << "y = 0\n# Q: {question}\n# Solution\n" << "x = 1" << "x = 1";
        QTest::newRow("body") << function << "    x = 1\n    return x" << whole;
        QTest::newRow("body, first indent lost") << function << "x = 1\n    return x" << whole;
        QTest::newRow("body, all indent lost") << function << "x = 1\nreturn x" << whole;
        QTest::newRow("def repeated") << function << "def solution():\n    x = 1\n    return x" << whole;
        QTest::newRow("def not wanted") << function << "x = 1\ny = x" << "import math\nx = 1\ny = x";
        QTest::newRow("question in a docstring") << "Go on.\ndef solution():\n    \"\"\"{question}\"\"\"\n"
                                                 << "    return 1"
                                                 << "def solution():\n    \"\"\"Say \\\"hi\\\"\"\"\"\n    return 1";
        QTest::newRow("open fence") << "Q: {question}\n```python\nimport re\n"
                                    << "x = 1\n```\nIt is 1." << "import re\nx = 1";
        QTest::newRow("mid-line") << "Q: {question}\nanswer =" << " 4 * 6" << "answer = 4 * 6";
        QTest::newRow("assistant turn") << "user:\n{question}\nassistant:\nimport re" << "x = 1" << "import re\nx = 1";
        QTest::newRow("user turn") << "user:\n{question}\nimport re" << "x = 1" << "x = 1";
    }
    void goesOnFromTheTemplate() {
        QFETCH(QString, text);
        QFETCH(QString, reply);
        QFETCH(QString, program);
        QCOMPARE(extractProgram(reply, leadInOf(parseTemplate(text).value(), {{"question", "Say \"hi\""}})).text,
                 program);
    }

    void knowsWhetherTheProgramEnded() {
        QVERIFY(extractProgram("```python\nx = 1\n```\nSo the").ended);
        QVERIFY(!extractProgram("```python\nx = 1\n").ended);
        QVERIFY(!extractProgram("```python\nx = 1\n```\n```python\ny =").ended);
        QVERIFY(!extractProgram("x = 1\n").ended);
    }

    void anyWrappingGivesTheSameProgram() {
        const QStringList statements{"total = 3 * 4",
                                     "for i in range(3):\n    total += i\n\n    print(i)",
                                     "s = \"it's ``` here\"",
                                     "xs = [\n    1,\n2]",
                                     "print(f'{total}!')",
                                     "t = '''\nPlain words here.\n'''",
                                     "a, b = 1, 2  # Both of them."};
        const QStringList prose{"", "Let's see.\n\n", "**Step 1:** read the question\n\n",
                                "<think>\n```python\nx = 0\n```\n</think>\n"};
        const QStringList endings{"", "\n\nSo the answer is 3.", "\n\nOutput:\n```\n12\n```"};
        QRandomGenerator random(11);
        const auto pick = [&](const QStringList& choices) { return choices[random.bounded(choices.size())]; };
        for (int round = 0; round < 500; ++round) {
            QString program = pick(statements);
            for (int count = random.bounded(4); count > 0; --count) {
                program += pick({"\n", "\n\n"}) + pick(statements);
            }
            const QString listed = "1. Code:\n   " + QString("```python\n" + program + "\n```").replace('\n', "\n   ");
            QString reply = pick(prose) +
                            pick({program, "```python\n" + program + "\n```", "~~~\n" + program + "\n~~~", listed}) +
                            pick(endings);
            reply.replace('\n', pick({"\n", "\r\n"}));
            QVERIFY2(extractProgram(reply).text == program,
                     qPrintable(reply + "\n----\n" + extractProgram(reply).text));
        }
    }

    void diffsByLine() {
        using enum DiffLine::Change;
        QVERIFY(diffLines("a\nb\nc", "a\nx\nc") ==
                QList<DiffLine>({{Same, "a"}, {Removed, "b"}, {Added, "x"}, {Same, "c"}}));
        QVERIFY(diffLines("", "a") == QList<DiffLine>({{Added, "a"}}));
    }
};

PAL_SUITE(ExtractTest)
#include "extract_test.moc"
