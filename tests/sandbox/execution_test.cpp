#include "tests/sandbox/running.h"

using namespace pal;
using namespace pal::test;

class ExecutionTest : public QObject {
    Q_OBJECT

    static void addRow(const char* name, const char* program, const char* expected, const char* rule = "auto") {
        QTest::newRow(name) << QByteArray(program) << QString(expected) << QByteArray(rule);
    }

    static void addAnswerRules() {
        const std::string last = "6\n";
        const std::string printed = "print(0)\nprint(' 5 ')\nprint()\n" + last;
        const std::string result = "result = 4\n" + printed;
        const std::string ans = "ans = 3\n" + result;
        const std::string solution = "def solution():\n    return 2\n" + ans;
        const std::string all = "answer = 1\n" + solution;
        addRow("auto: answer", all.c_str(), "ok: 1");
        addRow("auto: solution", solution.c_str(), "ok: 2");
        addRow("auto: ans", ans.c_str(), "ok: 3");
        addRow("auto: result", result.c_str(), "ok: 4");
        addRow("auto: printed", printed.c_str(), "ok: 5");
        addRow("auto: last", last.c_str(), "ok: 6");
        addRow("var", all.c_str(), "ok: 4", "var:result");
        addRow("call", all.c_str(), "ok: 2", "call:solution");
        addRow("stdout", all.c_str(), "ok: 5", "stdout");
        addRow("last", all.c_str(), "ok: 6", "last");
        for (const char* rule : {"var:total", "call:solve", "stdout", "last"}) {
            addRow(qPrintable(QString("nothing for ") + rule), "answer = 1", "no_answer: NoAnswer", rule);
        }
        addRow("last: ends indented", "max(1,\n    2)", "ok: 2");
        addRow("last: ends like an assignment", "dict(\na = 1)", "ok: {'a': 1}");
        addRow("last: continued", "1 + \\\n    2", "ok: 3");
        addRow("last: after a semicolon", "a = 1; a + 1", "ok: 2");
        addRow("last: a string's end", "'''\na = 1'''.strip()", "ok: a = 1");
        addRow("last: a comparison", "a = 1\na == 1", "ok: True");
        addRow("a coroutine", "async def solution():\n    return 1", "no_answer: NoAnswer");
        addRow("zero", "answer = 0\nprint(1)", "ok: 0");
        addRow("None", "answer = None\nans = 3", "ok: 3");
        addRow("a function", "def answer():\n    return 1", "no_answer: NoAnswer");
        addRow("solution needs arguments", "def solution(n):\n    return n\nans = 3", "ok: 3");
        addRow("exit", "answer = 5\nexit()\nanswer = 6", "ok: 5");
        addRow("exit with nothing", "raise SystemExit(3)", "no_answer: NoAnswer");
        addRow("exit in solution", "def solution():\n    print(7)\n    exit()", "ok: 7");
    }

    static void addFailures() {
        addRow("syntax", "a = 1\nb = (2 +* a)", "syntax_error: SyntaxError at 2");
        addRow("indentation", "if True:\nanswer = 1", "syntax_error: IndentationError at 2");
        addRow("return at the top", "a = 1\nreturn a", "syntax_error: SyntaxError at 2");
        addRow("innermost line", "def f():\n    return 1 / 0\nf()", "runtime_error: ZeroDivisionError at 2");
        addRow("in a library", "import json\n\njson.loads('{')", "runtime_error: JSONDecodeError at 3");
        addRow("in solution", "def solution():\n    return total", "runtime_error: NameError at 2");
        addRow("in str", "class A:\n    def __str__(self):\n        return x\nanswer = A()",
               "runtime_error: NameError at 3");
        addRow("unprintable error", "class E(Exception):\n    __str__ = None\nraise E", "runtime_error: E at 3");
        addRow("recursion", "def f(s):\n    return f(s + 'x')\nf('')", "runtime_error: RecursionError at 2");
        addRow("input", "input()", "runtime_error: EOFError at 1");
        addRow("open", "open('data.txt')", "denied: PermissionError at 1");
        addRow("own PermissionError", "raise PermissionError('no')", "runtime_error: PermissionError at 1");
        addRow("module", "a = 1\nimport os.path", "denied: ModuleNotAllowed at 2");
        addRow("leaves Python", "import random\nrandom._os._exit(0)", "crashed: Crash");
    }

    static void addLibraries() {
        addRow("strptime", "from datetime import datetime\ndatetime.strptime('2 May 2021', '%d %B %Y').date()",
               "ok: 2021-05-02");
        addRow("zoneinfo",
               "import datetime, zoneinfo\n"
               "datetime.datetime(2021, 7, 1, tzinfo=zoneinfo.ZoneInfo('Europe/Paris')).utcoffset()",
               "ok: 2:00:00");
        addRow("codecs", "'é'.encode('cp1252') + '\\N{BULLET}'.encode('utf-16-be')", "ok: b'\\xe9 \"'");
        addRow("decimal", "from decimal import Decimal\nDecimal('0.1') * 3", "ok: 0.3");
        addRow("hashlib", "import hashlib\nhashlib.sha256(b'abc').hexdigest()[:8]", "ok: ba7816bf");
        addRow("future", "from __future__ import annotations\nx: Missing = 1\nx", "ok: 1");
        addRow("dateutil",
               "from dateutil import parser, relativedelta\n"
               "(parser.parse('31 Jan 2020') + relativedelta.relativedelta(months=1)).date()",
               "ok: 2020-02-29");
        addRow("sympy", "from sympy import *\nx = Symbol('x')\nsolve(x**2 - 2, x), integrate(x, x)",
               "ok: ([-sqrt(2), sqrt(2)], x**2/2)");
        addRow("numpy", "import numpy as np\na = np.eye(2) * 2\nnp.linalg.solve(a, [2, 6])", "ok: [1. 3.]");
        addRow("pandas",
               "import pandas as pd\nt = pd.DataFrame({'k': list('aab'), 'v': [1, 2, 4]})\nt.groupby('k').v.sum()['a']",
               "ok: 3");
        addRow("lone surrogate", "answer = chr(0xd800)", "ok: \\ud800");
    }

private slots:
    void endsTheSameTracedOrNot_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QByteArray>("rule");
        addAnswerRules();
        addFailures();
        addLibraries();
    }

    void endsTheSameTracedOrNot() {
        QFETCH(QByteArray, program);
        QFETCH(QString, expected);
        QFETCH(QByteArray, rule);
        Job job{program.toStdString(), {.answerRule = AnswerRule::parse(rule.toStdString()).value()}};
        QCOMPARE(summary(run(job)), expected);
        job.trace = true;
        const Execution traced = run(job);
        QCOMPARE(summary(traced), expected);
        QCOMPARE(traced.trace->cut(), trace::Cut::No);
    }

    void callsTheFunctionOnce_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QByteArray>("rule");
        addRow("for the program", "def solution():\n    print('in')\n    return 2", "ok: 2");
        addRow("by the program", "def solution():\n    print('in')\n    return 2\nx = solution()", "ok: 2");
        addRow("giving None", "def solution():\n    print('in')\nsolution()", "ok: in");
        addRow("exiting", "def solution():\n    print('in')\n    exit()\nsolution()", "ok: in");
        addRow("failing", "def solution():\n    print('in')\n    1 / 0\ntry:\n    solution()\nexcept:\n    ans = 3",
               "ok: 3");
        addRow("named in Greek", "def λ():\n    print('in')\n    return 2\nλ()", "ok: 2", "call:λ");
    }

    void callsTheFunctionOnce() {
        QFETCH(QByteArray, program);
        QFETCH(QString, expected);
        QFETCH(QByteArray, rule);
        const Execution execution =
            run({program.toStdString(), {.answerRule = AnswerRule::parse(rule.toStdString()).value()}});
        QCOMPARE(summary(execution), expected);
        QCOMPARE(execution.output, "in\n");
    }

    void namesTheRuleThatAnswered() {
        QCOMPARE(run({"ans = 1"}).answerSource, "var:ans");
        QCOMPARE(run({"def solution():\n    return 1"}).answerSource, "call:solution");
        QCOMPARE(run({"print(1)"}).answerSource, "stdout");
        QCOMPARE(run({"1"}).answerSource, "last");
    }

    void keepsTheTwoStreamsApart() {
        const Execution execution = run({"import sys\nprint('é')\nprint('warning', file=sys.stderr)"});
        QCOMPARE(execution.output, "é\n");
        QCOMPARE(execution.errorOutput, "warning\n");
    }

    void preloads() {
        const Execution execution =
            run({"answer = floor(rate)", {.preload = "from math import floor\nrate = 2.5"}, true});
        QCOMPARE(summary(execution), "ok: 2");
        QCOMPARE(execution.preloaded, QStringList({"floor", "rate"}));
        QCOMPARE(execution.trace->size(), 1U);
        QCOMPARE(lastValue(execution, "rate"), "2.5");
    }

    void blamesABrokenPreload() {
        const Execution execution = run({"answer = 1", {.preload = "1 / 0"}});
        QCOMPARE(summary(execution), "runtime_error: PreloadError");
        PAL_VERIFY_CONTAINS(message(execution), "ZeroDivisionError");
    }

    void saysWhichModulesAreAllowed() {
        const Environment environment{.modules = {"math", "collections"}};
        QCOMPARE(summary(run({"import collections.abc\n1", environment})), "ok: 1");
        QCOMPARE(message(run({"from mathx import pi", environment})),
                 "The module 'mathx' is not available. You may use math, collections.");
        PAL_VERIFY_CONTAINS(message(run({"import math", {.modules = {}}})), "No module may be imported.");
    }

    void keepsEveryDigit() {
        QCOMPARE(runTraced("answer = 10 ** 9000").answer.value_or(""), '1' + QString(9000, '0'));
        QCOMPARE(summary(runTraced("answer = " + std::string(9000, '9') + " % 10")), "ok: 9");
    }

    void repeatsChanceAndHashes() {
        const Job job{"import random, numpy\nrandom.random(), numpy.random.rand(), hash('pal'), set('workbench')"};
        const Execution first = run(job);
        QCOMPARE(first.outcome, Outcome::Ok);
        QCOMPARE(summary(run(job)), summary(first));
        QCOMPARE(summary(Sandbox().runAndWait(job)), summary(first));
    }

    void aWorkerRunsAlikeAtEveryAge() {
        // It readies itself for forking in stages, over its first few dozen programs.
        Sandbox sandbox;
        for (int count = 0; count < 40; ++count) {
            const Job job{.program = "import zoneinfo, fractions\nfractions.Fraction(2, 4)", .trace = count % 2 == 0};
            QCOMPARE(summary(sandbox.runAndWait(job)), "ok: 1/2");
        }
    }

    void carriesNothingOver() {
        QCOMPARE(summary(run({"import math, sys\nmath.pi = 3\nleft = sys.left = 1\nprint(math.pi)"})), "ok: 3");
        const Execution next = run({"import math, sys\nmath.pi > 3, 'left' in globals(), hasattr(sys, 'left')"});
        QCOMPARE(summary(next), "ok: (True, False, False)");
        QCOMPARE(next.output, "");
    }
};

PAL_SUITE(ExecutionTest)
#include "execution_test.moc"
