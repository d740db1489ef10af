#include "core/explain/divergence.h"
#include "tests/sandbox/running.h"

using namespace pal;
using test::runTraced;
using enum Divergence::Verdict;

class DivergenceTest : public QObject {
    Q_OBJECT

    const QString m_worked = "The pens cost 4*3 = $<<4*3=12>>12.\nThe pads cost 5*7 = $<<5*7=35>>35.\n"
                             "Together that is 12+35 = $<<12+35=47>>47.\n#### 47";

private slots:
    void findsTheFirstStepThatParts() {
        const Execution run = runTraced("pens = 4 * 3\npads = 5 * 6\nanswer = pens + pads");
        const Divergence found = firstDivergence(run, m_worked);
        QCOMPARE(found.verdict, Parts);
        QCOMPARE(found.line, 2);
        QCOMPARE(run.trace->mark(*found.step).line, 2U);
        QCOMPARE(found.parting, 1);
        QCOMPARE(found.steps[0].reachedOn, 1);
        QVERIFY(m_worked.mid(found.steps[1].start, found.steps[1].length).startsWith("The pads"));
        PAL_VERIFY_CONTAINS(found.message, "Line 2 makes `pads` 30, where the worked solution has 35");
    }

    void pairsStepsThatComeInAnotherOrder() {
        const Divergence found =
            firstDivergence(runTraced("pads = 5 * 8\npens = 4 * 4\nanswer = pens + pads"), m_worked);
        QCOMPARE(found.parting, 0);
        QCOMPARE(found.line, 2);
    }

    void takesNoChanceMatchForAgreement() {
        QCOMPARE(firstDivergence(runTraced("pens = 4 * 3\npads = 5 + 7\nanswer = pens + pads"), m_worked).line, 2);
    }

    void seesValuesInsideALine() {
        QCOMPARE(firstDivergence(runTraced("answer = 4 * 3 - 5 * 7"), m_worked).parting, 2);
    }

    void passesOverAnotherWayToTheSameValue() {
        const QString thought =
            "A tenth of 80 is 80 / 10 = 8. So it costs 80 - 8 = 72. Two cost 72 * 2 = 144. The answer is 144.";
        const Divergence found =
            firstDivergence(runTraced("kept = 1 - 0.1\nprice = 80 * kept\nanswer = price + 2"), thought);
        QCOMPARE(found.parting, 2);
        QCOMPARE(found.line, 3);
    }

    void tellsOfStoppingShortAndOfGoingOn() {
        PAL_VERIFY_CONTAINS(firstDivergence(runTraced("pens = 4 * 3\nanswer = 5 * 7"), m_worked).message,
                            "goes on to 47");
        PAL_VERIFY_CONTAINS(firstDivergence(runTraced("both = 12 + 35\nanswer = both * 2"), m_worked).message,
                            "ends at 47");
    }

    void agreesOnTheSameAnswer() {
        QCOMPARE(firstDivergence(runTraced("answer = 50 - 3"), m_worked).verdict, Agrees);
        QCOMPARE(firstDivergence(runTraced("answer = 'red'"), runTraced("print('red')")).verdict, Agrees);
    }

    void findsTheTurnOfALoop() {
        const Execution run = runTraced("total = 0\nfor n in (10, 20, 31, 40):\n    total += n\nanswer = total");
        const Divergence found = firstDivergence(run, runTraced("a = 10\nb = a + 20\nc = b + 30\nanswer = c + 40"));
        PAL_VERIFY_CONTAINS(found.message, "Line 3 makes `total` 61, where the other program has 60");
    }

    void saysWhenThereIsNothingToLineUp() {
        QCOMPARE(firstDivergence(runTraced("answer = 1 + 2"), QString("Hard to say.")).verdict, Unknown);
        QCOMPARE(firstDivergence(Execution(), m_worked).verdict, Unknown);
    }
};

PAL_SUITE(DivergenceTest)
#include "divergence_test.moc"
