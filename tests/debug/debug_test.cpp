#include "core/debug/folding.h"
#include "core/debug/inspect.h"
#include "core/debug/origin.h"
#include "core/debug/timeline.h"
#include "core/debug/working.h"
#include "core/sandbox/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;
using namespace pal::debug;
using enum Direction;

class DebugTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Execution traced(const QString& program) { return m_sandbox.runAndWait({program.toStdString(), {}, true}); }

    static QStringList workingsOn(const Execution& run, int line) {
        const Timeline timeline(*run.trace);
        WorkingReader reader(timeline, run.outputView());
        QStringList texts;
        for (std::size_t step = 0; step < run.trace->size(); ++step) {
            if (static_cast<int>(run.trace->mark(step).line) == line) {
                texts << QString::fromStdString(reader.at(step).text());
            }
        }
        return texts;
    }

    static QString describe(const std::vector<Row>& rows, const trace::Trace& recorded) {
        QStringList texts;
        for (const Row& row : rows) {
            texts << (row.kind == Row::Kind::Step    ? QString::number(recorded.mark(row.first).line)
                      : row.kind == Row::Kind::Turns ? QString("[%1-%2]").arg(row.firstTurn).arg(row.lastTurn)
                                                     : "…");
        }
        return texts.join(' ');
    }

private slots:
    void showsEachLinesWorking_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("expected");
        QTest::newRow("sum") << "start = 5\nbought = 6\ntotal = start + bought" << 3 << "5 + 6 → 11";
        QTest::newRow("value before") << "n = 2\nn = n * n" << 2 << "2 * 2 → 4";
        QTest::newRow("no change") << "n = 1\nn = n * n" << 2 << "1 * 1 → 1";
        QTest::newRow("augmented") << "n = 2\nk = -3\nn *= k + 1" << 3 << "2 * ((-3) + 1) → -4";
        QTest::newRow("constants") << "n = 2 * 3" << 1 << "→ 6";
        QTest::newRow("literal") << "n = [1, -2]" << 1 << "";
        QTest::newRow("items") << "d = {'é': [1, 2]}\ni = 0\nd['é'][i] = d['é'][i + 1] + len(d)" << 3
                               << "2 + len({'é': [1, 2]}) → 3";
        QTest::newRow("swap") << "a = 1\nb = 2\na, b = b, a" << 3 << "→ 2, 1";
        QTest::newRow("call") << "def f(x):\n    return x + 1\nn = 1\nn = f(n) * 2" << 4 << "f(1) * 2|f(1) * 2 → 4";
        QTest::newRow("return") << "def f(x):\n    return x + 1\nf(4)" << 2 << "4 + 1 → 5";
        QTest::newRow("symbolic") << "import sympy\nv = sympy.Rational(1, 2)\nw = 1 / v" << 3 << "1 / (1/2) → 2";
        QTest::newRow("moved index") << "ys = [0, 5]\na = 1\nys[ys[0]] = a + 0" << 3 << "1 + 0";
        QTest::newRow("after a call") << "st = [1, 2, 3]\nn = st.pop() + st[-1]" << 2 << "[1, 2, 3].pop() + st[-1] → 5";
        QTest::newRow("error") << "a = 1\nb = 0\nc = a / b" << 3 << "1 / 0 → raises ZeroDivisionError";
        QTest::newRow("in place") << "xs = []\nxs.append(3)" << 2 << "xs = [3]";
        QTest::newRow("if") << "for i in (1, 2):\n    if i > 1:\n        pass" << 2 << "1 > 1 → False|2 > 1 → True";
        QTest::newRow("elif") << "i = 3\nif i < 1:\n    a = 1\nelif i in (3,):\n    a = 2" << 4 << "3 in (3,) → True";
        QTest::newRow("one-line if") << "for i in (-1, 2):\n    if i % 2 == 1: continue" << 2
                                     << "(-1) % 2 == 1 → True|2 % 2 == 1 → False";
        QTest::newRow("while") << "n = 1\nwhile n:\n    n -= 1\nn" << 2 << "1 → True|0 → False";
        QTest::newRow("for") << "for c in 'aa':\n    pass" << 1 << "c = 'a'|c = 'a'|loop ends";
    }
    void showsEachLinesWorking() {
        QFETCH(QString, program);
        QFETCH(int, line);
        QFETCH(QString, expected);
        QCOMPARE(workingsOn(traced(program), line).join('|'), expected);
    }

    void oneLineConditionsAgreeWithPython() {
        QRandomGenerator random(3);
        const auto pick = [&](const QStringList& choices) { return choices[random.bounded(choices.size())]; };
        const auto comparison = [&] {
            const QStringList terms{"a", "b", "f", "a % 3", "b // 2", "a * b", "-a", "2", "0.5"};
            return pick(terms) + pick({" < ", " <= ", " == ", " != ", " > ", " >= "}) + pick(terms);
        };
        QString program = "a, b, f = -7, 2, 2.0\n";
        constexpr int conditions = 200;
        for (int count = 0; count < conditions; ++count) {
            const QString condition =
                pick({"", "not "}) + comparison() + pick({"", " and " + comparison(), " or " + comparison()});
            program += QString("if %1: pass\nprint(%1)\n").arg(condition);
        }
        const Execution run = traced(program);
        const QStringList truths = QString(run.output).split('\n');
        for (int count = 0; count < conditions; ++count) {
            QCOMPARE(workingsOn(run, 2 + 2 * count).value(0).section("→ ", -1), truths.value(count));
        }
    }

    void movesIntoOverAndOutBothWays() {
        // Steps: 0 def, 1 line 4 starts, 2 call, 3 line 2, 4 line 3, 5 line 4 ends, 6 line 5.
        const Execution run = traced("def f(x):\n    y = x\n    return y\na = f(1)\nb = a");
        const Timeline timeline(*run.trace);
        QCOMPARE(run.trace->size(), 7);
        QVERIFY(timeline.into(1, Forward) == 2 && !timeline.into(6, Forward) && !timeline.into(0, Back));
        QVERIFY(timeline.over(0, Forward) == 5 && timeline.over(5, Back) == 0);
        QVERIFY(timeline.over(3, Forward) == 4 && timeline.over(4, Forward) == 5);
        QVERIFY(timeline.out(3, Forward) == 5 && timeline.out(3, Back) == 1 && !timeline.out(5, Forward));
    }

    void leapsOverALongCall() {
        const Execution run = traced("def f():\n    for i in range(3000):\n        pass\na = f()\nb = a");
        const Timeline timeline(*run.trace);
        const std::size_t resumed = run.trace->size() - 2;
        QVERIFY(timeline.over(0, Forward) == resumed && timeline.over(resumed, Back) == 0);
        QVERIFY(timeline.out(3000, Forward) == resumed && timeline.out(3000, Back) == 1);
    }

    void findsLinesFarAway() {
        const Execution run = traced("a = 0\nfor i in range(5000):\n    if i == 2500:\n        a = i\nb = a");
        const Timeline timeline(*run.trace);
        const std::size_t last = timeline.end(Forward);
        const std::size_t rare = 1 + 2 * 2501;
        QVERIFY(timeline.toLine(0, {4, 5}, Forward) == rare && timeline.toLine(last, {1, 4}, Back) == rare);
        QVERIFY(timeline.toLine(rare, {4, 5}, Forward) == last && !timeline.toLine(rare, {4}, Back));
        QVERIFY(timeline.latestOn(1, last) == 0 && timeline.latestOn(4, rare) == rare &&
                !timeline.latestOn(4, rare - 1));
    }

    void foldsAllTurnsButThePresent() {
        const Execution run =
            traced("for i in range(6):\n    for j in range(4):\n        k = j\nxs = [n for n in range(9)]");
        const Loops loops(*run.trace);
        QCOMPARE(describe(loops.rowsAround(22, true), *run.trace).section(" 4", 0, 0), "[1-2] 1 2 3 [2-4] 2 [4-6] 1");
        const QString atEnd = describe(loops.rowsAround(run.trace->size() - 1, true), *run.trace);
        QVERIFY2(atEnd.startsWith("[1-6] 1 4") && atEnd.contains("[1-9]"), qPrintable(atEnd));
        QCOMPARE(loops.rowsAround(0, false).size(), run.trace->size());
    }

    void aSequenceKeepsEvenAndUnevenSteps() {
        std::vector<std::uint32_t> steps{3, 5, 7, 9, 10, 20, 21, 22, 40, 50};
        StepSequence sequence;
        for (const std::uint32_t step : steps) {
            sequence.add(step);
        }
        for (; !steps.empty(); steps.pop_back()) {
            for (std::uint32_t step = steps.front(); step < 70; ++step) {
                const auto count = static_cast<std::size_t>(std::ranges::upper_bound(steps, step) - steps.begin());
                QCOMPARE(sequence.countUpTo(step), count);
                QCOMPARE(sequence[count - 1], steps[count - 1]);
            }
            QCOMPARE(sequence.takeLast(), steps.back());
        }
        QVERIFY(sequence.empty());
    }

    void rowsCoverEveryStepOnce() {
        const Execution run = traced(
            "def f(n):\n    while n > 0:\n        n -= 1\n        if n == 2: break\n    return [i for i in range(5)]\n"
            "for a in range(40):\n    if a % 3: continue\n    f(a)\nelse:\n    b = sum(x for x in range(9))");
        const Loops loops(*run.trace);
        for (std::size_t present = 0; present < run.trace->size(); present += 7) {
            std::size_t next = 0;
            for (const Row& row : loops.rowsAround(present, present % 2 == 0)) {
                QCOMPARE(row.first, std::exchange(next, row.last + 1));
                QVERIFY(row.kind == Row::Kind::Step || present < row.first || present > row.last);
            }
            QCOMPARE(next, run.trace->size());
        }
    }

    void listsTheChangesOfAValue() {
        const Execution run = traced("d = {'a': [1], 'b': 0}\nd['b'] = 5\nsame = d['a']\nsame.append(2)\nd['a'] = []");
        trace::Cursor cursor(*run.trace);
        cursor.seek(4);
        const auto history = [&](const char* name) {
            return historyOf(*run.trace, pathNamed(cursor, name).value(), 4);
        };
        QVERIFY(history("d") == std::vector<std::uint32_t>({0, 1, 3, 4}));
        QVERIFY(history("d[\"a\"]") == std::vector<std::uint32_t>({0, 3, 4}));
        QVERIFY(history("same[1]") == std::vector<std::uint32_t>({3}));
        QVERIFY(!pathNamed(cursor, "d['c']") && !pathNamed(cursor, "e"));
    }

    void findsWhereTheAnswerCameFrom_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QList<int>>("lines");
        QTest::newRow("unused") << "a = 1\nb = 2\nc = 3\nanswer = a + c" << QList{1, 3, 4};
        QTest::newRow("overwritten") << "a = 1\na = 1\nanswer = a" << QList{2, 3};
        QTest::newRow("decision") << "a = 1\nb = 2\nif a:\n    answer = 5\nprint(b)" << QList{1, 3, 4};
        QTest::newRow("loop") << "t = 0\nu = 0\nfor i in range(900):\n    t += i\n    u += 1\nanswer = t"
                              << QList{1, 3, 4, 6};
        QTest::newRow("break") << "cap = 3\nfor i in range(9):\n    if i > cap:\n        break\nanswer = i"
                               << QList{1, 2, 3, 4, 5};
        QTest::newRow("other item") << "d = {'a': 1, 'b': 2}\nd['b'] += 1\nd['a'] += 1\nanswer = d['a']"
                                    << QList{1, 3, 4};
        QTest::newRow("alias") << "xs = []\nys = xs\nn = 4\nm = 5\nys.append(n)\nanswer = sum(xs)"
                               << QList{1, 2, 3, 5, 6};
        QTest::newRow("solution") << "k = 2\ndef solution():\n    a = 1\n    b = 2\n    return a * k"
                                  << QList{1, 2, 3, 5};
        QTest::newRow("closure") << "def solution():\n    rate = 10\n    spare = 1\n    def cost(n):\n        return n "
                                    "* rate\n    return cost(2)"
                                 << QList{1, 2, 4, 5, 6};
        QTest::newRow("changed by a call")
            << "t = 9\ndef pay():\n    global t\n    t -= 1\n    return 0\nanswer = pay() + t" << QList{1, 2, 4, 5, 6};
        QTest::newRow("class data") << "class C:\n    rate = 2\nc = C()\nk = 3\nC.rate += k\nanswer = c.rate"
                                    << QList{1, 2, 3, 4, 5, 6};
        QTest::newRow("exception") << "x = 0\nz = 1\ntry:\n    y = 1 / x\nexcept ArithmeticError:\n    answer = 2"
                                   << QList{1, 3, 4, 5, 6};
        QTest::newRow("printed in pieces") << "print(0)\na = 6\nprint(a, end=' ')\nprint('eggs')" << QList{2, 3, 4};
        QTest::newRow("printed") << "a = 1\nb = 2\nprint(a)\nprint(b)" << QList{2, 4};
        QTest::newRow("last") << "a = 1\nb = 2\n[b * i for i in range(3)]" << QList{2, 3};
    }
    void findsWhereTheAnswerCameFrom() {
        QFETCH(QString, program);
        QFETCH(QList<int>, lines);
        const Execution run = traced(program);
        const std::vector<int> found = linesFeedingAnswer(*run.trace, run.answerSource.toStdString(), run.outputView());
        QCOMPARE(QList<int>(found.begin(), found.end()), lines);
    }
};

PAL_SUITE(DebugTest)
#include "debug_test.moc"
