#include "core/teach/sums.h"
#include "tests/support/suite.h"

#include <QLocale>
#include <QRandomGenerator>

using namespace pal;

class SumsTest : public QObject {
    Q_OBJECT

    /// "ok" for each right calculation, and "STATED>RIGHT" for each slip.
    static QString verdicts(const QString& prose) {
        QStringList found;
        for (const Sum& sum : checkSums(prose)) {
            found << (sum.isSlip ? sum.stated + '>' + sum.right : "ok");
        }
        return found.join(' ');
    }

    static void addCases(std::initializer_list<std::pair<const char*, const char*>> cases) {
        QTest::addColumn<QString>("prose");
        QTest::addColumn<QString>("expected");
        for (const auto& [prose, expected] : cases) {
            QTest::newRow(prose) << QString(prose) << QString(expected);
        }
    }

private slots:
    void recomputes_data() {
        addCases({
            {"So 3 * 4 = 12, and 12 + 5 = 18.", "ok 18>17"},
            {"3x4=13 and 3 × 4 = 12 and 12 ÷ 4 = 4", "13>12 ok 4>3"},
            {"$1,200.50 + $99.50 = $1,400", "1,400>1,300"},
            {"3 cans * 4 balls/can = 13 balls", "13>12"},
            {"5 hours x $12 per hour = $61", "61>60"},
            {"2 hours * 60 minutes/hour = 121 minutes", "121>120"},
            {"$4.20 (cocoa) + $9.45 (the 2 soaps) = $13.75.", "13.75>13.65"},
            {"5 lbs. + 3 lbs. = 9 lbs.", "9>8"},
            {"20% of 50 = 10, but 20 percent of 60 is 13.", "ok 13>12"},
            {"20% of 50 = 1000", "1000>10"},
            {"20/50 = 40%, 20/50 * 100 = 40%, 100% - 20% = 80%, 1/4 = 30%", "ok ok ok 30%>25%"},
            {"1/2 + 1/3 = 2/5", "2/5>5/6"},
            {"1 1/2 + 2½ = 4; 6 / 2/3 = 9; 7/2 = 3 1/2", "ok ok ok"},
            {"2 * 16 + 2 = 32 + 2 = 35", "ok 35>34"},
            {"2 + 3 = 5 * 2 = 10", "ok ok"},
            {"2 + 3 = 6 * 2 = 12", "6>5 ok"},
            {"3 * 4\n= 13", "13>12"},
            {"3 * 4 =\n13", "13>12"},
            {"total = 3 * 4\ntotal = 13", "13>12"},
            {"So 13 = 3 * 4.", "13>12"},
            {"5 times 3 is 16. 8 divided by 2 equals 4. Half of 8 is 5.", "16>15 ok 5>4"},
            {"10 / 3 = 3.33, 2 / 3 = 0.66, 2 / 3 ≈ 0.7, 10 / 3 = 3.5", "ok ok ok 3.5>3.333333"},
            {"1234 * 5678 ≈ 7,000,000 and 1234 * 5678 ≈ 9,000,000", "ok 9,000,000>7,006,652"},
            {"1234 * 5678 = 7.0 × 10^6", "ok"},
            {"20 000 + 5 = 20 005; $17 500 * 2 = $35 000; 1/3 = 33.33...%", "ok ok ok"},
            {"9,876,543 / 7 ≈ 1,411,934.71", "1,411,934.71>1,410,934.714286"},
            {"3 m × 4 m = 13 m², 12 - 5 = 8 more than Bob", "13>12 8>7"},
            {"| Total 3 apples + 4 oranges = 8 fruits |", "8>7"},
            {"3 + 4 * 2 = <<(3+4)*2=14>>14, $4000 - $2500 = $<<4-2.5=1500>>1500", "ok ok"},
            {"17.60 * 12 = 211.20000000000002", "ok"},
            {"17 / 5 = 3 remainder 2; 17 / 5 = 3 R1", "ok 3 remainder 1>3 remainder 2"},
            {"2 million * 3 = 6,000,000; 3 + 5 = 9 million", "ok 9 million>8 million"},
            {"2^10 = 1024, 2**3 = 9, 3² + 1 = 10", "ok 9>8 ok"},
            {"5 - 8 = -3, -2 * -3 = 6, 2(3 + 4) = 15", "ok ok 15>14"},
            {"(since 3 * 4 = 13)", "13>12"},
            {"1. 3 * 4 = **13**\n- 2 + 2 = 5", "13>12 5>4"},
            {"2*7.50 = $<<2*7.50=15.0>>15.00", "ok"},
            {"2*7 = <<2*7=15>>15", "15>14"},
            {"2*7 = <<2*7=14>>15", "15>14"},
            {"She has <<2*7=15>>15 left", "15>14"},
            {"\\( \\frac{80 + 60}{2} = 71 \\)", "71>70"},
            {"$3 \\text{ cans} \\times 1{,}000 = \\boxed{3{,}001}$", "3,001>3,000"},
            {"6 \\div \\frac{2}{3} = 9, 2\\frac{1}{2} \\cdot 2 = 5, \\$5 \\times 20\\% = \\$2", "ok ok 2>1"},
            {"\\begin{aligned} T &= 3 \\cdot 4 + 1 \\\\\n &= 12 + 1 \\\\\n &= 14 \\end{aligned}", "ok 14>13"},
            {"123456789012345678 * 1000 = 123456789012345678001", "123456789012345678001>123456789012345678000"},
        });
    }

    void recomputes() {
        QFETCH(QString, prose);
        QTEST(verdicts(prose), "expected");
    }

    void passesOver_data() {
        QTest::addColumn<QString>("prose");
        for (const char* prose : {"2x + 3 + 4 = 15",
                                  "x - 3 * 4 = 20",
                                  "3 * 4 = 2 * y",
                                  "3 + 5 = 2n",
                                  "2m + 3 = 11",
                                  "2x(3 + 1) = 16",
                                  "3 pens + 2 books = $13",
                                  "\\sqrt{9 + 16} = 5",
                                  "sqrt(9 + 16) = 5",
                                  "\\lceil 10 / 4 \\rceil = 3",
                                  "3 squared + 1 = 10",
                                  "9 + 8 = 2 (mod 5)",
                                  "half of the 6 + 4 = 5",
                                  "1 hour = 60 minutes",
                                  "2 hours + 30 minutes = 150 minutes",
                                  "40 + 40 = 1 hour 20 minutes",
                                  "3 * 50 = $1.50",
                                  "2 * 3 pairs = 12 shoes",
                                  "1/2 hour = 30 minutes",
                                  "1/4 of the class = 7",
                                  "$50 + 10% = $55",
                                  "3:00 + 2 = 5:00",
                                  "11 am + 3 hours = 2 pm",
                                  "11 + 3 = 2 p.m.",
                                  "12/31/2020 + 1 day = 1/1/2021",
                                  "2021-04-30 = 120",
                                  "January 31 + 1 = 1",
                                  "pages 10-15 = 6 pages",
                                  "Day 1 - 3 * 4 = 12",
                                  "Week 2 = 5 + 3",
                                  "10 / 3 = 4 buses",
                                  "31 * 40 ≈ 1250",
                                  "2 cows + 3 hens = 14 legs",
                                  "|3 - 5| = 2",
                                  "0.33 * 300 = 100",
                                  "1,5 + 1 = 2,5",
                                  "$3.80 / 75 = 5",
                                  "Cost of 2 x 4 boards = 10 * 16",
                                  "Total (1) = 5",
                                  "3 + 4 + 5 = 3 + 4 = ?",
                                  "3 + 4 != 8, 3 + 4 <= 8",
                                  "1 / 0 = 0",
                                  "9^9^9^9 = 1"}) {
            QTest::newRow(prose) << QString(prose);
        }
    }

    void passesOver() {
        QFETCH(QString, prose);
        QCOMPARE(verdicts(prose), "");
    }

    void tellsWhereAndWhat() {
        const QString prose = "😀 It costs \\(\\$1,200 \\times (3 + 1) = \\$4,900\\) in all.";
        const Sum sum = checkSums(prose).value(0);
        QCOMPARE(prose.mid(sum.start, sum.length), "$1,200 \\times (3 + 1) = \\$4,900");
        QCOMPARE(sum.expression, "1,200 × (3 + 1)");
    }

    void tellsArithmeticFromReasoning() {
        PAL_VERIFY_CONTAINS(describeSums({}), "No calculation");
        PAL_VERIFY_CONTAINS(describeSums(checkSums("1+1=2, 2+2=4, 4+4=8")), "All 3 calculations found are right");
        PAL_VERIFY_CONTAINS(describeSums(checkSums("1+1=2")), "reasoning");
        QCOMPARE(describeSums(checkSums("1+1=2, 2*3=7, 7+4=12")),
                 "An error of arithmetic: 2 × 3 is 6, not 7. It is the first of 2 slips in 3 calculations.");
    }

    void marksExactlyTheWrongResults() {
        QRandomGenerator random(6);
        const QStringList times{" * ", "*", " x ", " × ", " \\times ", " \\cdot ", " times "};
        const QStringList frames{"So %1 = %2.", "\\[ %1 = \\boxed{%2} \\]", "- **Total**: %1\n= %2 apples",
                                 "(%1 = $%2)"};
        for (int turn = 0; turn < 2000; ++turn) {
            const auto written = [grouped = random.bounded(2) == 0](qint64 value) {
                return grouped ? QLocale(QLocale::English).toString(value) : QString::number(value);
            };
            const qint64 a = random.bounded(2, 9'999'999), b = random.bounded(200, 99'999), c = random.bounded(1, 999);
            const bool bracketed = random.bounded(2) == 0;
            const qint64 value = bracketed ? a * (b + c) : a * b + c;
            const qint64 error = random.bounded(2) * random.bounded(1, 99);
            const QString worked = written(a) + times[random.bounded(times.size())] +
                                   QString(bracketed ? "(%1 + %2)" : "%1 + %2").arg(written(b), written(c));
            const QString prose = frames[random.bounded(frames.size())].arg(worked, written(value + error));
            const QList<Sum> sums = checkSums(prose);
            QVERIFY2(sums.size() == 1 && sums[0].isSlip == (error != 0), qPrintable(prose));
            QCOMPARE(QString(sums[0].right).remove(','), QString::number(value));
        }
    }

    void staysInsideAnyText() {
        QRandomGenerator random(7);
        const QStringList pieces =
            QString("1|0|23|4.5|,000|.|-|+|*|/|^|=|=|=|≈|(|)|{|}|\\frac{|}{|\\text{|\\|<<|>>|%|$| | |\n|"
                    "x|of|is|which|½|²|million|remainder|hours|_|é|:")
                .split('|');
        qsizetype found = 0;
        for (int turn = 0; turn < 30'000; ++turn) {
            QString prose;
            for (int count = random.bounded(30); count > 0; --count) {
                prose += pieces[random.bounded(pieces.size())];
            }
            for (const Sum& sum : checkSums(prose)) {
                QVERIFY2(sum.start >= 0 && sum.length > 0 && sum.start + sum.length <= prose.size(), qPrintable(prose));
                ++found;
            }
        }
        QVERIFY(found > 0);
    }

    void readsLongRunsOfOneThing() {
        for (const char* piece : {"(", "1+", "\\frac{", "<<", "9", "1 a ", "-", "\n", "(a ", "1=", "2^"}) {
            QCOMPARE(verdicts(QString(piece).repeated(30'000) + ". So 2 + 2 = 5."), "5>4");
        }
        QCOMPARE(verdicts("2 + 2 = 5. " + QString(300'000, ' ') + "2 + 2 = 6"), "5>4");
    }
};

PAL_SUITE(SumsTest)
#include "sums_test.moc"
