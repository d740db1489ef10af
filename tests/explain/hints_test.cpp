#include "core/explain/hints.h"
#include "core/trace/syntax.h"
#include "tests/sandbox/running.h"

#include <QRandomGenerator>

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
        QTest::newRow("age_slip")
            << "Ida is 31. In 5 years she will be three times as old as her son. How old is her son?"
            << "ida = 31\nanswer = (ida + 5) / 3" << "/ 3" << "/ 3 - 5" << 2;
        QTest::newRow("rate_slip, upside down")
            << "A pump moves 6 liters a minute. How long does it take for 48 liters?"
            << "liters = 48\nliters_per_minute = 6\nanswer = liters * liters_per_minute" << "*" << "/" << 3;
        QTest::newRow("rate_slip, each only once")
            << "Kai and his wife buy tickets at $35 each and pay $9 to park. What do they pay?" << "answer = 35 + 9"
            << "35" << "2 * 35" << 1;
        QTest::newRow("comparison, with a multiple")
            << "Ed has 9 coins. Flo has 4 fewer than three times as many. How many has Flo?" << "answer = 3 * 9 + 4"
            << "+ 4" << "- 4" << 1;
        QTest::newRow("comparison, already applied")
            << "A zoo has 24 owls, which is three times the number of hawks. How many hawks has it?"
            << "owls = 24\nanswer = owls * 3" << "*" << "/" << 2;
        QTest::newRow("comparison, in an equation")
            << "Amy has 6 more pens than Bo. They have 40 pens together. How many has Amy?"
            << "from sympy import *\namy, bo = symbols('amy bo')\nfound = solve([Eq(amy, bo - 6), Eq(amy + bo, 40)], "
               "[amy, bo])\nanswer = found[amy]"
            << "- 6" << "+ 6" << 3;
        QTest::newRow("negative, in an equation")
            << "A bag had some nuts. After 14 were added it held 30, and then 50 went in. How many does it hold?"
            << "from sympy import *\nx = Symbol('x')\nnuts = solve(Eq(x + 30, 14), x)[0]\nanswer = nuts + 14 + 50"
            << "x + 30, 14" << "x + 14, 30" << 2;
        QTest::newRow("change_slip, never added") << "A rent of $800 goes up by 15%. What is the new rent?"
                                                  << "rent = 800\nanswer = rent * 0.15" << "0.15" << "1.15" << 2;
        QTest::newRow("wrong_base, of the end") << "After a 20% discount a hat costs $40. What was its original price?"
                                                << "answer = 40 * 1.2" << "* 1.2" << "/ 0.8" << 1;
        QTest::newRow("wrong_base, a ratio")
            << "Red and blue beads are in the ratio 2:5, and there are 70 together. How many are red?"
            << "total = 70\nanswer = total * (2 / 5)" << "/ 5" << "/ (2 + 5)" << 2;
        QTest::newRow("counted_twice, a factor")
            << "A crew of 6 packs 9 crates an hour each for 4 hours. How many crates is that?"
            << "crew = 6\nhourly = crew * 9\nanswer = hourly * 4 * crew" << "4 * crew" << "4" << 3;
        QTest::newRow("implied_number, oneself") << "Tia and her 3 friends share 48 grapes. How many does each get?"
                                                 << "answer = 48 / 3" << "/ 3" << "/ (3 + 1)" << 1;
        QTest::newRow("implied_number, two people")
            << "Gus and Hal each read 7 pages a day. How many pages do they read in 9 days?" << "answer = 7 * 9"
            << "* 9" << "* 9 * 2" << 1;
        QTest::newRow("stray_constant, off by one")
            << "A shelf holds 8 jars. How many jars are on 6 shelves?" << "answer = 8 * 6 + 1" << " + 1" << "" << 1;
        QTest::newRow("unit_slip, the wrong way")
            << "A trip takes 180 minutes. How many hours is that?"
            << "minutes = 180\nhours = minutes * 60\nanswer = hours" << "*" << "/" << 2;
        QTest::newRow("wrong_question, one side")
            << "Ann has 8 shells, and Bea has twice as many as Ann. How many do they have together?"
            << "ann = 8\nanswer = ann * 2" << "ann * 2" << "ann + ann * 2" << 2;
        QTest::newRow("wrong_sign, in a loop")
            << "Uma has 90 beads. She uses 6 beads on each of 4 days. How many beads are left?"
            << "answer = 90\nfor day in range(4):\n    answer += 6" << "+=" << "-=" << 3;
        QTest::newRow("unused_quantity, linked by a rate")
            << "Noa buys 4 shirts. Each shirt costs $25, less 20%. What does she pay?" << "answer = 25 * 0.8" << "0.8"
            << "0.8 * 4" << 1;
        QTest::newRow("date_slip, not from today")
            << "Yesterday was May 9, 2021. What is the date tomorrow?"
            << "from datetime import *\nanswer = date(2021, 5, 9) + timedelta(days=1)" << "=1" << "=2" << 2;
        QTest::newRow("date_slip, another span")
            << "Today is May 9, 2021. What was the date a week ago?"
            << "from datetime import *\nanswer = date(2021, 5, 9) - timedelta(days=1)" << "days" << "weeks" << 2;
        QTest::newRow("date_slip, swapped")
            << "Today is 3/8/2019. What is the date tomorrow?"
            << "from datetime import *\nanswer = date(2019, 8, 3) + timedelta(1)" << "8, 3" << "3, 8" << 2;
        QTest::newRow("date_slip, format")
            << "Today is May 9, 2021. What is the date today in MM/DD/YYYY?"
            << "from datetime import *\nanswer = date(2021, 5, 9).strftime('%d/%m/%Y')" << "%d/%m" << "%m/%d" << 2;
        QTest::newRow("date_slip, the clock")
            << "Today is May 9, 2021. What is the date tomorrow?"
            << "from datetime import *\nanswer = date.today() + timedelta(days=1)" << ".today()" << "(2021, 5, 9)" << 2;
        QTest::newRow("date_slip, fence posts")
            << "Jo swims each week, from June 3, 2020. What is the date of her 4th swim?"
            << "from datetime import *\nanswer = date(2020, 6, 3) + timedelta(weeks=4)" << "=4" << "=3" << 2;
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

    void sparesWellKnownIdioms_data() {
        QTest::addColumn<QString>("question");
        QTest::addColumn<QString>("program");
        QTest::newRow("rounding up") << "A van takes 16 boxes. How many vans are needed for 93 boxes?"
                                     << "answer = (93 + 15) // 16";
        QTest::newRow("a root") << "A square yard covers 169 tiles. How many tiles lie along one side?"
                                << "answer = 169 ** 0.5";
        QTest::newRow("pi") << "A circle has a radius of 9 cm. What is its area, to the nearest square cm?"
                            << "answer = round(3.14159 * 9 ** 2)";
        QTest::newRow("one name twice") << "What is 7 plus 7?" << "half = 7\nanswer = half + half";
        QTest::newRow("counting off") << "One jar has 12 nuts, another has 18 and a third has 27. How many are there?"
                                      << "answer = 12 + 18 + 27";
    }

    void sparesWellKnownIdioms() {
        QFETCH(QString, question);
        QFETCH(QString, program);
        QCOMPARE(describeHints(hintsOf(question, program)), "");
    }

    void seesMonthsGuessedAsDays() {
        const QList<Hint> hints = hintsOf("A permit from 15 October 2024 lasts for 5 months. When does it end?",
                                          "from datetime import *\nanswer = date(2024, 10, 15) + timedelta(days=153)");
        QCOMPARE(hints.value(0).kind, "date_slip");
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

    void sparesRightProgramsWithWordsAndUnits_data() {
        QTest::addColumn<QString>("question");
        QTest::addColumn<QString>("program");
        QTest::newRow("half an hour")
            << "Mia reads for half an hour a day, and twice that on her 2 days off. How many minutes does she read in "
               "a week?"
            << "daily = 30\ndays_off = 2\nanswer = daily * (7 - days_off) + 2 * daily * days_off";
        QTest::newRow("a quarter") << "Leo jogs for a quarter of an hour each morning, and three times as long on "
                                      "Sunday. How many minutes does he jog in a week?"
                                   << "usual = 15\nanswer = usual * 6 + usual * 3";
        QTest::newRow("dozens and cents")
            << "A baker sells two dozen rolls a day at 50 cents each. How many dollars does he take in a week?"
            << "rolls = 24\nanswer = rolls * 0.5 * 7";
        QTest::newRow("weekdays")
            << "Ivy practises for an hour and a half on weekdays. How many minutes is that in two weeks?"
            << "minutes = 90\nanswer = minutes * 5 * 2";
        QTest::newRow("an hour and")
            << "A swim takes 25 minutes and a ride an hour and 20 minutes. How many minutes is that?"
            << "answer = 25 + 80";
        QTest::newRow("twice, converted") << "Al naps half an hour, and Bo twice as long. How many minutes do they nap?"
                                          << "al = 30\nbo = 60\nanswer = al + bo";
        QTest::newRow("rounded up") << "A van seats 9. How many vans are needed for 30 people?"
                                    << "answer = 30 // 9 + 1";
        QTest::newRow("rounded down") << "Lia has $50. A book costs $8. How many books can she buy?"
                                      << "answer = 50 // 8";
        QTest::newRow("a short week") << "Eva swims 40 minutes every day but Sunday. How many hours is that in 2 weeks?"
                                      << "days = 6\nanswer = 40 * days * 2 / 60";
        QTest::newRow("bills") << "A hat is $70. Thea hands over four $20 bills. What is her change?"
                               << "answer = 4 * 20 - 70";
        QTest::newRow("labels") << "Of 50 people, 20% back horse #7. How many is that?" << "answer = 50 * 0.2";
        QTest::newRow("a span as a rate")
            << "Food costs $400 per month. In a four-week month, what is that per week?" << "answer = 400 / 4";
        QTest::newRow("feet") << "A ribbon is 3 feet long. Half of it is cut off. How many inches are left?"
                              << "inches = 3 * 12\nanswer = inches / 2";
        QTest::newRow("that much")
            << "A robe takes 4 yards of silk and half that much lace. How many yards is that in total?"
            << "silk = 4\nlace = silk / 2\nanswer = silk + lace";
        QTest::newRow("folded") << "Sam sleeps 8 hours a night, and half an hour more on the 2 weekend nights. How "
                                   "many hours does he sleep in a week?"
                                << "answer = 8 * 5 + 8.5 * 2";
    }

    void sparesRightProgramsWithWordsAndUnits() {
        QFETCH(QString, question);
        QFETCH(QString, program);
        QCOMPARE(describeHints(hintsOf(question, program)), "");
    }

    void pointsIntoTheProgramForAnyText() {
        const QStringList pieces =
            QString(
                "2|3|6|half|twice|20%|times|more|than|as|of|the rest|that|which is|each|and|Al|,|.|$|in|years|ago|How "
                "many|total|left|per day|equally|3/4/2020|tomorrow|his|friends")
                .split('|');
        const QStringList programs{"a = 6\nb = a * 2 + 3\ntotal = (a + b) / 2 * 0.2\nanswer = total - 1",
                                   "answer = 6\nfor i in range(3):\n    answer = answer / 2 + i",
                                   "from datetime import *\nanswer = date(2020, 3, 4) + timedelta(days=2)"};
        QRandomGenerator random(6);
        for (const QString& program : programs) {
            const Execution run = test::run({.program = program.toStdString(), .syntax = true});
            for (int turn = 0; turn < 3000; ++turn) {
                QStringList question;
                for (int count = random.bounded(16); count > 0; --count) {
                    question << pieces[random.bounded(pieces.size())];
                }
                for (const Hint& hint : findHints(question.join(' '), program, run)) {
                    QVERIFY2(hint.line >= 1 && hint.line <= program.count('\n') + 1 && !hint.message.contains("“”"),
                             qPrintable(question.join(' ') + hint.message));
                }
            }
        }
    }

    void survivesATreeWithTooFewOperands() {
        const QString program = "answer = -4";
        Execution run = test::run({.program = program.toStdString(), .syntax = true});
        auto tree = std::make_shared<trace::Node>(*run.syntax);
        tree->children.front().children.back().text = "Div";
        run.syntax = tree;
        QCOMPARE(findHints("How many is half of 4?", program, run).value(0).kind, "unused_quantity");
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
