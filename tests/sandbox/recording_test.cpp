#include "core/trace/repr.h"
#include "core/trace/step.h"
#include "tests/sandbox/running.h"

using namespace pal;
using namespace pal::test;

namespace {

/// Makes the heap large enough that the recorder predicts what each line can change.
const std::string ballast = "ballast = [0] * 999\n";

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void describesEachStep() {
        const Execution execution = runTraced("def half(n):\n    return n / 2\nbag = [[1]]\nbag[0].append(half(3))\n"
                                              "print('full')\ndel bag\nhalf('x')");
        QStringList steps;
        trace::Cursor cursor(*execution.trace);
        for (std::size_t at = 0; at < execution.trace->size(); ++at) {
            cursor.seek(at);
            const trace::Step step = describeStep(cursor, execution.outputView(), 80);
            steps << QString("%1 %2").arg(step.line).arg(QString::fromStdString(step.summary()).section('"', 0, 0));
        }
        QCOMPARE(steps, QStringList({"1 half = <function half>", "3 bag = [[1]]", "4 ", "1 calls half(n = 3)",
                                     "2 returns 1.5", "4 bag = [[1, 1.5]]", "5 prints “full”", "6 deletes bag", "7 ",
                                     "1 calls half(n = 'x')", "2 raises TypeError(", "7 raises TypeError("}));
    }

    void runsNoneOfTheProgramsCode() {
        const std::string program = R"(
import collections, enum, functools, types
calls = []
def spy(name, result):
    return lambda *_: calls.append(name) or result
class Spy:
    __repr__, __str__, __len__ = spy('repr', ''), spy('str', ''), spy('len', 0)
    __hash__, __eq__, __iter__ = spy('hash', 7), spy('eq', False), spy('iter', iter(()))
    __getattr__, __getitem__, size = spy('getattr', 0), spy('getitem', 0), property(spy('size', 0))
    __class__ = property(spy('class', int))
class SpyList(list):
    __repr__, __iter__, __len__ = Spy.__repr__, Spy.__iter__, Spy.__len__
class SpyError(Exception):
    __repr__ = Spy.__repr__
class SpyText(str):
    __repr__, __hash__ = Spy.__repr__, Spy.__hash__
one, error, text, items = Spy(), SpyError(), SpyText('t'), SpyList([1])
table = {one: 1, **dict.fromkeys(range(200))}
ordered, group = collections.OrderedDict({one: 1}), {one}
wrapped = functools.partial(print, one), types.SimpleNamespace(one=one), table.keys() if small else 0
table[7] = one.size
table[8] = one.missing
table[300] = one[0]
items.append(one)
answer = calls
)";
        for (const std::string& start : {std::string("small = True"), ballast + "small = False"}) {
            const Execution traced = runTraced(start + program);
            QCOMPARE(traced.outcome, Outcome::Ok);
            QCOMPARE(summary(traced), summary(run({start + program})));
            QCOMPARE(traced.trace->cut(), trace::Cut::No);
            QCOMPARE(lastValue(traced, "items"), "[1, Spy()]");
        }
    }

    void consumesNoIterator() {
        const std::string program = "import io, itertools\nlazy = [iter([1, 2]), (n for n in [3]), map(abs, [-4]), "
                                    "io.StringIO('5'), itertools.islice(itertools.count(6), 1)]\n"
                                    "first = next(lazy[0])\nanswer = [list(each) for each in lazy]";
        QCOMPARE(summary(runTraced(program)), "ok: [[2], [3], [4], ['5'], [6]]");
        QCOMPARE(summary(runTraced(ballast + program)), "ok: [[2], [3], [4], ['5'], [6]]");
    }

    void showsAChangeAtItsOwnStep_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* name, const char* program, const char* expected) {
            QTest::newRow(name) << QString(program) << QString(expected);
        };
        add("array", "import numpy\nx = numpy.zeros(2)\nview = x[1:]\nview += 1", "array([0., 1.])");
        add("bytes", "x = [bytearray(b'a')]\nx[0].append(98)", "[bytearray(b'ab')]");
        add("slots", "class P:\n    __slots__ = 'a', 'b'\nx = P()\nx.b = 1", "P(b=1)");
        add("class data", "class x:\n    count = 0\nx.count += 1", "class x(count=1)");
        add("named tuple", "import collections\nx = collections.namedtuple('P', 'a')([])\nx.a.append(1)", "P(a=[1])");
        add("ordered", "import collections\nx = collections.OrderedDict(a=1, b=2)\nx.move_to_end('a')",
            "OrderedDict({'b': 2, 'a': 1})");
        add("counter", "import collections\nx = collections.Counter('a')\nx.update('bb')", "Counter({'a': 1, 'b': 2})");
        add("view", "d = {}\nx = d.values()\nd[1] = 2", "dict_values([2])");
        add("new item under a key that moves",
            "import collections\nx, k = collections.defaultdict(list), [0]\ndef f():\n    k[0] = 1\n"
            "x[k[0]].insert(0, f())",
            "defaultdict(<class 'list'>, {0: [None]})");
        add("global bound in a call", "def f():\n    global x\n    x = 1\n    1 / 0\nf()", "1");
        add("library method", "import random\nr = random.Random(1)\nx = [1, 2]\nr.shuffle(x)", "[2, 1]");
    }

    void showsAChangeAtItsOwnStep() {
        QFETCH(QString, program);
        QFETCH(QString, expected);
        QCOMPARE(lastValue(runTraced(program.toStdString()), "x"), expected);
        QCOMPARE(lastValue(runTraced(ballast + program.toStdString()), "x"), expected);
    }

    void followsALargeSetMemberByMember() {
        const Execution run =
            runTraced("s = set(range(0, 4000, 2))\nfor i in (1, 2, 3):\n    s.add(i)\nimport math\ns.discard(1)");
        trace::Cursor cursor(*run.trace);
        QList<std::size_t> sizes;
        for (std::size_t step = 0; step < run.trace->size(); ++step) {
            cursor.seek(step);
            if (const auto set = cursor.valueOf(cursor.resolve("s").value()).value(); cursor.changedInPlace(set)) {
                sizes << cursor.objectAt(set)->items.size();
            }
        }
        QCOMPARE(sizes, QList<std::size_t>({2001, 2002, 2001}));
    }

    void shortenedValuesSaySo() {
        const Execution execution = runTraced("text = 'é' * 5000\nhuge = 10 ** 9000\nrow = [0] * 5000");
        QCOMPARE(lastValue(execution, "text"), '\'' + QString(1000, u'é') + "'… 4,000 more characters");
        QCOMPARE(lastValue(execution, "huge"), "<an integer of about 9,001 digits>");
        trace::Cursor cursor(*execution.trace);
        cursor.seek(2);
        QCOMPARE(QString::fromStdString(describeStep(cursor, "", 9).summary()), "row = [0, 0, 0, … 4,997 more]");
    }

    void aProbeSeesItsStep() {
        const std::string program = "rate = 1\nrate = 2\ndef cost(n):\n    rate = 9\n    return n\nanswer = cost(5)";
        const auto probe = [&](std::size_t step, const char* expression) {
            return summary(run({program, {}, true, Probe{step, expression}}));
        };
        QCOMPARE(probe(0, " str(rate)"), "ok: '1'");
        QCOMPARE(probe(1, "rate"), "ok: 2");
        QCOMPARE(probe(3, "n"), "runtime_error: NameError");
        QCOMPARE(probe(4, "n, rate"), "ok: (5, 2)");
        QCOMPARE(probe(5, "[n * rate for _ in 'ab']"), "ok: [45, 45]");
        QCOMPARE(probe(7, "answer, rate, cost(1)"), "ok: (5, 2, 1)");
        QCOMPARE(probe(1, "rate +"), "syntax_error: SyntaxError");
        QCOMPARE(probe(8, "rate"), "no_answer: NoAnswer");
    }
};

PAL_SUITE(RecordingTest)
#include "recording_test.moc"
