#include "core/explain/hints.h"
#include "tests/sandbox/running.h"

using namespace pal;

class HintsTest : public QObject {
    Q_OBJECT

    static QList<Hint> hintsOf(const QString& question, const QString& program) {
        return findHints(question, program, test::run({.program = program.toStdString(), .syntax = true}));
    }

private slots:
    /// Each row has a program with one fault, and the edit that mends it.
    void namesTheFaultAndSparesTheMendedProgram_data() {
        QTest::addColumn<QString>("question");
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("mended");
        QTest::addColumn<int>("line");
        QTest::newRow("unused_value") << "A shop has 30 hats. It gets 8 more and sells 11. How many hats does it have?"
                                      << "hats = 30\nnew = 8\nsold = 11\nanswer = hats + new" << "+ new"
                                      << "+ new - sold" << 3;
        QTest::newRow("unused_quantity")
            << "Tea is $3 and cake $6. Four people each have both, and tip $7. What do they pay?"
            << "each = 3 + 6\nanswer = each * 4" << "* 4" << "* 4 + 7" << 2;
        QTest::newRow("answer_in_head") << "Ike has 14 bolts and finds 9. How many has he?" << "answer = 24" << "24"
                                        << "14 + 9" << 1;
        QTest::newRow("comparison") << "Ada has 12 stamps. Ada has 5 fewer stamps than Ben. How many has Ben?"
                                    << "ada = 12\nben = ada - 5\nanswer = ben" << "- 5" << "+ 5" << 2;
        QTest::newRow("percent_slip") << "A $60 coat is taxed at 5%. How much is the tax?" << "answer = 60 * 5" << "* 5"
                                      << "* 5 / 100" << 1;
        QTest::newRow("unit_slip") << "A snail goes 2 feet in a day. How many inches does it go in 9 days?"
                                   << "answer = 2 * 9" << "* 9" << "* 9 * 12" << 1;
        QTest::newRow("wrong_base") << "Of 80 plums, 20 rot. Half of the rest are sold. How many are sold?"
                                    << "plums = 80\nanswer = plums / 2" << "plums / 2" << "(plums - 20) / 2" << 2;
        QTest::newRow("stray_constant") << "A crate holds 8 jars. How many jars are in 6 crates?"
                                        << "answer = 8 * 6 + 17" << " + 17" << "" << 1;
        QTest::newRow("negative") << "Jo has 9 shells and Al 15. How many more has Al?"
                                  << "jo = 9\nal = 15\nanswer = jo - al" << "jo - al" << "al - jo" << 3;
        QTest::newRow("fraction") << "A van takes 8 boxes. How many vans are needed for 30 boxes?"
                                  << "import math\nanswer = (30 / 8)" << "(30" << "math.ceil(30" << 2;
        QTest::newRow("comment_mismatch") << "A row has 7 seats. How many are in 8 rows?"
                                          << "answer = 7 + 8  # 7 * 8 = 56" << "7 + 8" << "7 * 8" << 1;
        QTest::newRow("change_slip") << "A $50 lamp is 20% off. What does it cost?" << "answer = 50 * (1 + 0.2)" << "+"
                                     << "-" << 1;
        QTest::newRow("counted_twice")
            << "Soup is $4, bread $2 and tea $3. What does it all cost?"
            << "soup = 4\nbread = 2\nfood_total = soup + bread\nanswer = food_total + 3 + soup" << "3 + soup" << "3"
            << 4;
        QTest::newRow("wrong_sign") << "Uma had 40 beads. She lost 6 and found 9. How many has she now?"
                                    << "answer = 40 - 6 - 9" << "- 9" << "+ 9" << 1;
        QTest::newRow("implied_number") << "A lake is 7 miles away. How far are 3 round trips?" << "answer = 7 * 3"
                                        << "7" << "7 * 2" << 1;
        QTest::newRow("mixed_measures")
            << "A rug costs $90 and delivery $30. Max earns $15 for a job. How many jobs pay for it?"
            << "answer = 90 + 30 / 15" << "90 + 30" << "(90 + 30)" << 1;
        QTest::newRow("name_mismatch") << "A desk is $200. A stool is $70 less than the desk. What do both cost?"
                                       << "desk = 200\nstool = 70\nanswer = desk + stool" << "= 70" << "= desk - 70"
                                       << 2;
        QTest::newRow("wrong_question")
            << "Lou has 11 kites. Eve has 4 more kites than Lou. How many have they altogether?"
            << "lou_kites = 11\neve_kites = lou_kites + 4\nspare_kites = 0\nanswer = eve_kites - 0 + spare_kites"
            << "- 0" << "+ lou_kites" << 4;
        QTest::newRow("cancels_out") << "A tank holds 50 liters, and 8 buckets of 3 liters are drawn. How much stays?"
                                     << "tank = 50\nstays = tank - 8 * 3\nanswer = tank - stays" << "tank - stays"
                                     << "stays" << 3;
        QTest::newRow("implausible") << "Pia is 9 and Rex is twice as old. How old is Rex?" << "answer = [9 * 2]"
                                     << "[9 * 2]" << "9 * 2" << 1;
        QTest::newRow("date_slip") << "Today is May 9, 2021. What was the date 3 days ago?"
                                   << "from datetime import *\nanswer = date(2021, 5, 9) + timedelta(days=3)" << "+"
                                   << "-" << 2;
    }

    void namesTheFaultAndSparesTheMendedProgram() {
        QFETCH(QString, question);
        QFETCH(QString, program);
        QFETCH(QString, fault);
        QFETCH(QString, mended);
        const QList<Hint> hints = hintsOf(question, program);
        const QString kind = QString(QTest::currentDataTag()).section(',', 0, 0);
        QVERIFY2(hints.value(0).kind == kind, qPrintable(describeHints(hints)));
        QTEST(hints[0].line, "line");
        QVERIFY(hintTitle(kind) != kind);
        QCOMPARE(findHints(question, program, test::runTraced(program.toStdString())), hints);
        QCOMPARE(describeHints(hintsOf(question, program.replace(fault, mended))), "");
    }

    void followsValuesToTheAnswer_data() {
        QTest::addColumn<QString>("program");
        QTest::newRow("function") << "def left(have, gone=11):\n    return have - gone\nanswer = left(have=hats + new)";
        QTest::newRow("loop") << "answer = hats + new\nfor _ in range(sold):\n    answer -= 1";
        QTest::newRow("break")
            << "answer = hats + new\nn = 0\nwhile True:\n    if n == sold:\n        break\n    n += 1\n    answer -= 1";
        QTest::newRow("list") << "moves = [hats]\nmoves.append(new)\nmoves += [-sold]\nprint(f'{sum(moves)} hats')";
        QTest::newRow("alias") << "a = [hats, new]\nb = a\nb.append(-sold)\nanswer = sum(a)";
        QTest::newRow("item") << "s = {'n': hats + new}\ns['n'] -= sold\nanswer = s['n']";
        QTest::newRow("changed by a call")
            << "a = [hats, new]\ndef sell(x):\n    x.append(-sold)\nsell(a)\nanswer = sum(a)";
        QTest::newRow("class")
            << "class Shop:\n    def left(self):\n        return hats + new - sold\nanswer = Shop().left()";
        QTest::newRow("comprehension") << "answer = len([n for n in range(hats + new) if n >= sold])";
        QTest::newRow("recursion") << "def f(n):\n    return hats + new if n == 0 else f(n - 1) - 1\nanswer = f(sold)";
    }

    void followsValuesToTheAnswer() {
        QFETCH(QString, program);
        const QString question = "A shop has 30 hats. It gets 8 more and sells 11. How many hats does it have?";
        const QString whole = "hats = 30\nnew = 8\nsold = 11\n" + program;
        QVERIFY(test::runTraced(whole.toStdString()).answer.value_or("").startsWith("27"));
        QCOMPARE(describeHints(hintsOf(question, whole)), "");
    }

    void sparesNumbersThatDoNotMatter() {
        QCOMPARE(describeHints(
                     hintsOf("Kit had 19 red pens and 7 blue pens. She lost 4 red pens. How many red pens are left?",
                             "red = 19\nblue = 7\nlost = 4\nanswer = red - lost")),
                 "");
        QCOMPARE(
            describeHints(hintsOf("On the 3rd day, at 9 am, two boys picked 14 and 18 pears. How many did they pick?",
                                  "answer = 14 + 18")),
            "");
    }

    void givesUpOnAHugeProgram() {
        const QString program = QString("spare = 1 + 2\n").repeated(5000) + "answer = -4";
        QCOMPARE(test::run({.program = program.toStdString(), .syntax = true}).answer, "-4");
        QVERIFY(hintsOf("Take 1 and 2.", program).isEmpty());
    }

    void saysNothingOfAFailedRun() { QVERIFY(hintsOf("Share 6 nuts among 4.", "answer = 6 / kids").isEmpty()); }
};

PAL_SUITE(HintsTest)
#include "hints_test.moc"
