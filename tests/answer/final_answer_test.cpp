#include "core/answer/answer_type.h"
#include "core/answer/final_answer.h"
#include "core/answer/grade.h"
#include "core/answer/same_answer.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;

namespace {

// Prose and its answer, which is empty where there is none.
const std::pair<QString, QString> readings[] = {
    {"The answer is 72 clips in 2 months.", "72"},
    {"**Answer:** 18", "18"},
    {"**Final Answer**\n\n18", "18"},
    {"### Answer\n**$18**", "$18"},
    {"So $x = \\frac{3}{4}$.", "3/4"},
    {"\\boxed{\\dfrac{3}{4}}", "3/4"},
    {"\\boxed{1{,}200}", "1,200"},
    {"\\boxed{\\$1,\\!200}", "$1,200"},
    {"\\boxed{18 \\text{ dollars}}", "18"},
    {"\\boxed{50\\%}", "50%"},
    {"\\boxed{\\text{(B)}}", "(b)"},
    {"\\boxed{x = 5}", "5"},
    {"\\boxed{3} or \\boxed{4}", "3 or 4"},
    {"\\boxed{3}. Wait, the answer is 4.", "4"},
    {"\\boxed{3}. I hope the answer is correct for all 5.", "3"},
    {"The answer is 9 + 9 = 18.", "18"},
    {"The answer is 18 (9 + 9 = 18 of 20).", "18"},
    {"The answer is 18, not 20.", "18"},
    {"The answer is (b) 15.", "(b)"},
    {"The answer is B.", "B"},
    {"The correct option is C) 17", "(c)"},
    {"So the answer is yes, because 3 > 2.", "yes"},
    {"There are 4. So the oldest is Vincent.", "Vincent"},
    {"The answer is purple because 2 are left.", "purple"},
    {"She pays **$18** for 3 days.", "$18"},
    {"So it is May 1, 2021.", "May 1, 2021"},
    {"The answer is Jan. 5, 2021.", "Jan. 5, 2021"},
    {"<answer>7</answer> of 9", "7"},
    {"4*3=12\n#### 12", "12"},
    {"#### Step 1\n2+2=4\nSo 4 remain.", "4"},
    {"A: He has 5. 5 + 6 = 11.", "11"},
    {"Answer: 16 - 3 = 13 eggs. 13 * 2 = 26.", "26"},
    {"I cannot solve this.", ""},
    {"", ""},
    {"She has three apples left.", "three"},
    {"The answer is [1, 2, 3].", "[1, 2, 3]"},
    {"The answer is 1, 2, 3.", "1, 2, 3"},
    {"Answer:\n```json\n{\"a\":\n 1}\n```", "{\"a\":\n 1}"},
    {"It is 18.\n\nLet me know if you need more.", "18"},
    {"Yes, he does.", "Yes"},
    {"Paris", "Paris"},
    {"The answer is approximately 3.14.", "3.14"},
    {"The answer is:\n\n- 18", "18"},
    {"The answer is \\(-5\\).", "-5"},
    {"He pays $5 and $7, so $12 in all.", "$12"},
    {"The answer is $\\boxed{2\\sqrt{2}}$", "2sqrt(2)"},
    {"The answer is 3:30 p.m.", "3:30 p.m."},
    {"In 2019, 45 people came.", "45"},
    {"The answer is 2 1/2 cups.", "2 1/2"},
    {"The answer is __7__.", "7"},
    {"The answer is $$12$$", "12"},
    {"To find the answer, add 3 and 4 to get 7.", "7"},
    {"So the answer is 05/01/2021, 2 days later.", "05/01/2021"},
    {"The answer is twenty-one apples.", "twenty-one"},
    {"Final answer: The final answer is $18$. I hope it is correct.", "18"},
    {"The answer is 18!", "18"},
    {"The answer is -$8.", "-$8"},
    {"The answer is Dr. Who.", "Dr. Who"},
    {"The answer is 18, 2 more than before.", "18"},
    {"The answer is that Tom needs to buy 5 more of the apples.", "5"},
    {"Answer: B\nExplanation: 3 + 4 = 7", "B"},
    {"18\n\nThis is because 9 + 9 = 18 over 2 days.", "18"},
};

} // namespace

class FinalAnswerTest : public QObject {
    Q_OBJECT

private slots:
    void readsProse_data() {
        QTest::addColumn<QString>("prose");
        QTest::addColumn<QString>("answer");
        for (const auto& [prose, answer] : readings) {
            QTest::newRow(qPrintable(prose)) << prose << answer;
        }
    }

    void readsProse() {
        QFETCH(QString, prose);
        QFETCH(QString, answer);
        QCOMPARE(finalAnswerOf(prose).value_or(""), answer);
    }

    void aQualifiedNumberIsNotTheAnswer() {
        for (const QString prose :
             {"The answer is 3 and a half hours.", "The answer is 3, no wait, 4.", "I cannot answer question 3.",
              "So she does not have 3 apples.", "The answer is 3 less than x.", "The answer is 3 hundredths.",
              "The answer is 3 below zero."}) {
            QVERIFY2(!sameAnswer(finalAnswerOf(prose).value_or(""), "3"), qPrintable(prose));
        }
    }

    void aUnitInProseCountsAgainstALabelThatHasOne() {
        const std::tuple<QString, QString, QString> cases[] = {
            {"The answer is 5 minutes.", "5 min", "5 hours"},
            {"So it takes five minutes in all.", "5 minutes", "5 hours"},
            {"It takes $\\boxed{5}$ minutes.", "5 minutes", "5 hours"},
            {"\\boxed{5 \\text{ km}}", "5 kilometres", "5 miles"},
            {"It takes **5** minutes, not 7.", "5 minutes", "5 days"},
            {"The answer is 5kg of flour.", "5 kilograms", "5 g"},
            {"The answer is $5 loss.", "$5", "$5 profit"},
            {"So he makes a loss of $5.", "$5 loss", "$5 profit"},
            {"He makes a profit of 5 dollars.", "$5", "$5 loss"},
            {"That is an increase of 5 degrees.", "5 degrees", "5 decrease"},
            {"The answer is $5 profit.", "$5 per day", "5 euros"},
            {"It takes 5 more minutes.", "5 minutes", "5 hours"},
            {"She has 5 big red apples.", "5 apples", "6 apples"},
            {"So 5 came.", "5 people", "6 people"},
            {"The answer is 5 square feet.", "5 sq ft", "6 sq ft"},
            {"The answer is 5 degrees celsius.", "5°C", "6°C"},
            {"There are 5 second graders.", "5 pupils", "6 pupils"},
            {"She has 5 left.", "5 apples", "6 apples"},
            {"The answer is $5 daily.", "5 dollars", "5 euros"}};
        for (const auto& [prose, right, wrong] : cases) {
            QVERIFY2(checkType(finalAnswerOf(prose).value_or(""), AnswerType::Number), qPrintable(prose));
            for (const QString& answer : {prose, finalAnswerWithUnitOf(prose).value_or("")}) {
                QVERIFY2(grade(answer, {{"5"}}).correct && grade(answer, {{right}}).correct, qPrintable(answer));
                QVERIFY2(!grade(answer, {{wrong}}).correct, qPrintable(answer));
            }
        }
    }

    void aProgramInAReplyStatesNoAnswer() {
        const QString program = "```python\napples = 20\nanswer = apples + 7\n```\n";
        QCOMPARE(finalAnswerOf(program + "So he has 27 apples."), "27");
        QCOMPARE(finalAnswerOf(program), std::nullopt);
    }

    void findsTheStatedNumberAmongOthers() {
        const QStringList endings{"The answer is %1.",      "So she has $\\boxed{%1}$ after 3 days.",
                                  "**Answer:** %1",         "#### %1",
                                  "That leaves %1 apples.", "The answer is %1 after 2 weeks."};
        QRandomGenerator random(5);
        for (int round = 0; round < 300; ++round) {
            const int value = random.bounded(-5'000'000, 5'000'000);
            const QString spelled = round % 2 == 0 ? QString::number(value) : QLocale(QLocale::English).toString(value);
            const QString prose = QString("First, %1 + 4 = %2.\n").arg(round).arg(round + 4) +
                                  endings[random.bounded(endings.size())].arg(spelled);
            QVERIFY2(finalAnswerOf(prose) == spelled, qPrintable(prose));
        }
    }

    void neverMakesUpANumber() {
        const QStringList pieces{"\\boxed{", "}",    "{", "$",    "**", "answer is ", "1", "2", ".", ",",
                                 " ",        "\n",   "-", "(",    ")",  "\\frac",     "[", "]", "=", "'",
                                 "e",        " or ", "%", "####", ":",  "\\",         "/", "^", "√"};
        QRandomGenerator random(6);
        for (int round = 0; round < 2000; ++round) {
            QString prose;
            for (int count = random.bounded(14); count > 0; --count) {
                prose += pieces[random.bounded(pieces.size())];
            }
            QVERIFY2(!grade(finalAnswerOf(prose).value_or(""), {{"7919"}}).correct, qPrintable(prose));
        }
    }

    void keepsTheDigitsOfAVeryLongReply() {
        QCOMPARE(finalAnswerOf(QString("It is 3. ").repeated(50'000) + "The answer is 4."), "4");
        QVERIFY(!grade("It is 1" + QString(200'000, '0') + '5', {{"5"}}).correct);
    }

    void checksTypes() {
        const std::tuple<QString, QString, QString> cases[] = {{"float", "$1,200.50", "12 apples"},
                                                               {"INT", "3.0000000000000004", "2.5"},
                                                               {"number", "1/3", "nan"},
                                                               {"date", "2021-04-30 00:00:00", "2021-02-30"},
                                                               {"str", "x", " "},
                                                               {"bool", "False", "0"},
                                                               {"list", "(1, 'a')", "{'a': 1}"},
                                                               {"json", "{\"a\": 1}", "{'a': 1}"}};
        for (const auto& [name, good, bad] : cases) {
            const AnswerType type = parseAnswerType(name).value();
            PAL_VERIFY_OK(checkType(good, type));
            QVERIFY2(!checkType(bad, type), qPrintable(bad));
            PAL_VERIFY_OK(checkType(bad, AnswerType::Any));
        }
        QVERIFY(!parseAnswerType("colour"));
        QCOMPARE(checkType("2.5", AnswerType::Integer).error().message,
                 "Expected a whole number, such as 12, but got “2.5”.");
    }
};

PAL_SUITE(FinalAnswerTest)
#include "final_answer_test.moc"
