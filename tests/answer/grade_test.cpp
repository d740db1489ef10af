#include "core/answer/grade.h"
#include "core/answer/same_answer.h"
#include "tests/support/suite.h"

#include <QDate>
#include <QRandomGenerator>

using namespace pal;

namespace {

// Each is an answer and a label.
const std::pair<QString, QString> rightAnswers[] = {
    {"$1,340.00", "1340"},
    {"1e3", "1000"},
    {"1.5 × 10^3", "1500"},
    {"3/4", "0.75"},
    {"1 1/2", "1.5"},
    {"1½", "1.5"},
    {"−5", "-5"},
    {"-$5", "-5"},
    {"$-5", "-5"},
    {"50%", "50"},
    {"50", "50%"},
    {"two hundred and five", "205"},
    {"Three", "3"},
    {"3", "three"},
    {"one and a half", "1.5"},
    {"three quarters", ".75"},
    {"Decimal('1.50')", "1.5"},
    {"Fraction(1, 3)", "0.3333"},
    {"np.float64(2.5)", "2.5"},
    {"18.0000000000000", "18"},
    {"2*sqrt(2)", "2.828"},
    {"2**10", "1024"},
    {"1.2 million", "1200000"},
    {"5k", "5000"},
    {"1.234,56", "1234.56"},
    {"1 234", "1234"},
    {"1,00,000", "100000"},
    {"18 dollars", "$18"},
    {"5kg", "5 kilograms"},
    {"1E+3", "1000"},
    {"18.", "18"},
    {"(18+0j)", "18"},
    {"The total is 18 eggs.", "18"},
    {"Total: $18", "18"},
    {"x = 5", "5"},
    {"0.5", "\\frac{1}{2}"},
    {"2021-04-30 00:00:00", "04/30/2021"},
    {"April 30th, 2021", "4/30/21"},
    {"30.04.2021", "2021-04-30"},
    {"Friday, 30 April 2021", "2021-04-30"},
    {"3:30 pm", "15:30"},
    {"True", "yes"},
    {"'Mauve'", "mauve"},
    {"The booklet is purple.", "purple"},
    {"the Louvre", "Louvre"},
    {"B", "(b)"},
    {"(b) 15", "B"},
    {"[1, 2.0]", "[1,2]"},
    {"(1, 2)", "[1,2]"},
    {"[1. 2.]", "[1,2]"},
    {"['a', 'b']", "a, b"},
    {"{2, 1}", "[1,2]"},
    {"{'b': None, 'a': [True]}", "{\"a\":[true],\"b\":null}"},
    {"[np.int64(1), Fraction(1, 2)]", "[1,0.5]"},
    {"a, b and c", "A,B,C"},
    {"2,5", "2.5"},
    {"-0.0", "0"},
    {"60 km/h", "60"},
    {"25°C", "25"},
    {"３", "3"},
    {"Answer: 42", "42"},
    {"['apple', 'pear']", "apple pear"},
    {"3rd", "3"},
    {"18 eggs per day", "18"},
};

const std::pair<QString, QString> wrongAnswers[] = {
    {"100000000000000000001", "100000000000000000000"},
    {"18.001", "18"},
    {"0.5", "50%"},
    {"5", "-5"},
    {"18 or 20", "18"},
    {"18 or 20", "20"},
    {"not 18", "18"},
    {"3*x + 5", "5"},
    {"3*x + 5", "3"},
    {"3x", "3"},
    {"x - 5", "5"},
    {"x - 5", "-5"},
    {"sqrt(2)", "2"},
    {"2*I", "2"},
    {"[3, 18]", "18"},
    {"[18]", "18"},
    {"{x: 18}", "18"},
    {"Eq(x, 18)", "18"},
    {"range(0, 18)", "18"},
    {"04/30/2021", "2021"},
    {"3:30", "30"},
    {"3:30", "3"},
    {"True", "1"},
    {"nan", "0"},
    {"inf", "0"},
    {"1.2.3", "3"},
    {"1.2.3", "1.2"},
    {"5²", "52"},
    {"5²", "5"},
    {"5 million", "5"},
    {"5 minutes", "5 hours"},
    {"€5", "$5"},
    {"2 hours 30 minutes", "30"},
    {"2 hours 30 minutes", "2"},
    {"Gate 101", "Room 101"},
    {"5", "5 Main Street"},
    {"not purple", "purple"},
    {"It is not purple.", "purple"},
    {"red or purple", "purple"},
    {"(a) or (b)", "(a)"},
    {"(a) or (b)", "(b)"},
    {"[2, 1]", "[1,2]"},
    {"[1]", "[1,1]"},
    {"{\"a\":1,\"b\":2}", "{\"a\":1}"},
    {"01/05/2021", "05/01/2021"},
    {"10-15", "15"},
    {"10-15", "10"},
    {"10-15", "-5"},
    {"more than 18", "18"},
    {"between 3 and 5", "5"},
    {"3, 4, 5", "5"},
    {"3, 4, 5", "3"},
    {"one twenty", "21"},
    {"twenty third", "6.6667"},
    {"", "0"},
    {"1/0", "0"},
    {"<function f at 0x7f18>", "18"},
    {"1 day, 0:00:18", "18"},
    {"A cat", "(a)"},
    {"x < 5", "5"},
    {"2 3", "23"},
    {"2 3", "3"},
    {"1,2", "12"},
    {"-oo", "0"},
    {"5 thirds", "5"},
    {"3 pi", "3"},
    {"C++", "C"},
    {"1/2", "1"},
    {"2 + 3", "3"},
    {"18 and 20", "20"},
    {"12,34,5", "5"},
    {"3 dozen", "3"},
    {"x**2", "2"},
    {"(2 + 3*I)", "2"},
    {"0    5\n1    18\ndtype: int64", "18"},
    {"-x", "x"},
    {"5 - sqrt(x)", "5"},
    {"-Infinity", "Infinity"},
    {"1.5M", "1.5"},
    {"2 millions", "2"},
    {"None", "0"},
    {"0x18", "18"},
    {"No solution", "no"},
};

QString grouped(QString digits, QChar mark) {
    for (qsizetype at = digits.size() - 3; at > 0; at -= 3) {
        digits.insert(at, mark);
    }
    return digits;
}

QStringList spellingsOf(const QString& digits) {
    return {digits,
            digits + ".0",
            digits + ".0004",
            '$' + grouped(digits, ',') + ".00",
            grouped(digits, ' '),
            grouped(digits, '.') + ",00",
            digits + "0/10",
            "Decimal('" + digits + "')",
            digits + " apples",
            QString("%1.%2e+%3").arg(digits[0]).arg(digits.mid(1)).arg(digits.size() - 1)};
}

QStringList spellingsOf(QDate day) {
    QStringList spellings;
    for (const QString format : {"yyyy-MM-dd", "MM/dd/yyyy", "M/d/yyyy", "dd.MM.yyyy", "MMMM d, yyyy", "d MMM yyyy",
                                 "yyyy-MM-dd '00:00:00'", "dddd, d MMMM yyyy"}) {
        spellings += day.toString(format);
    }
    return spellings;
}

} // namespace

class GradeTest : public QObject {
    Q_OBJECT

private slots:
    void grades_data() {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("label");
        QTest::addColumn<bool>("right");
        for (const auto& [answer, label] : rightAnswers) {
            QTest::newRow(qPrintable(answer + " is " + label)) << answer << label << true;
        }
        for (const auto& [answer, label] : wrongAnswers) {
            QTest::newRow(qPrintable(answer + " is not " + label)) << answer << label << false;
        }
    }

    void grades() {
        QFETCH(QString, answer);
        QFETCH(QString, label);
        QFETCH(bool, right);
        const Grade given = grade(answer, {{label}});
        QVERIFY2(given.correct == right, qPrintable(given.explanation));
    }

    void numbersOfAnySizeMatchOnlyThemselves() {
        QRandomGenerator random(1);
        for (int round = 0; round < 300; ++round) {
            QString digits = QString::number(random.bounded(1, 10));
            for (int count = random.bounded(40); count > 0; --count) {
                digits += QString::number(random.bounded(10));
            }
            const QStringList right = spellingsOf(digits + '4');
            const QStringList wrong = spellingsOf(digits + '5');
            const auto any = [&](const QStringList& list) { return list[random.bounded(list.size())]; };
            const QString label = any(right.first(8));
            const QString answer = any(right.first(8));
            QVERIFY2(sameAnswer(answer, label) && sameAnswer(label, answer), qPrintable(answer + ' ' + label));
            QVERIFY2(grade(any(right), {{digits + '4'}}).correct, qPrintable(digits));
            QVERIFY2(!sameAnswer(any(wrong), label), qPrintable(label));
            QVERIFY2(!sameAnswer('-' + digits + '4', label), qPrintable(label));
        }
    }

    void datesMatchOnlyThemselves() {
        QRandomGenerator random(2);
        for (int round = 0; round < 300; ++round) {
            const QDate day = QDate(1900, 1, 1).addDays(random.bounded(60'000));
            const auto any = [&](QDate date) { return spellingsOf(date)[random.bounded(8)]; };
            const QString label = any(day);
            QVERIFY2(grade(any(day), {{label}}).correct, qPrintable(label));
            QVERIFY2(grade("So it falls on " + any(day) + '.', {{label}}).correct, qPrintable(label));
            QVERIFY2(!grade(any(day.addDays(random.bounded(1, 400))), {{label}}).correct, qPrintable(label));
        }
    }

    void theQuestionMayPutTheDayFirst() {
        const Label label = labelFor({"01/02/2024"}, "Give the date as DD/MM/YYYY.");
        QVERIFY(grade("2024-02-01", label).correct);
        QVERIFY(!grade("2024-01-02", label).correct);
    }

    void aLetterAndItsTextStandForEachOther() {
        const QString question = "What is f(a)?Choices:(a) $61(b) $65(c) 0.0001(d) 0.0002(e) None of these";
        for (const QString value : {"(b)", "B", "65"}) {
            const Label label = labelFor({value}, question);
            for (const QString answer : {"b", "(B)", "65.0", "The answer is option B."}) {
                QVERIFY2(grade(answer, label).correct, qPrintable(answer));
            }
            for (const QString answer : {"a", "61", "66", "(a) $65", "(b) or (c)"}) {
                QVERIFY2(!grade(answer, label).correct, qPrintable(answer));
            }
        }
        QVERIFY(grade("1e-4", labelFor({"(c)"}, question)).correct);
        QVERIFY(!grade("2e-4", labelFor({"(c)"}, question)).correct);
        QVERIFY(!grade("0", labelFor({"(c)"}, question)).correct);
    }

    void aWrongLetterStaysWrongWhenItsOptionRepeats() {
        const Label label = labelFor({"C"}, "Which?\nA. 6\nB. 7\nC. 6");
        QVERIFY(grade("6", label).correct);
        QVERIFY(grade("c", label).correct);
        QVERIFY(!grade("a", label).correct);
    }

    void anyOfSeveralValuesIsRight() {
        const Label label{{"grey", "gray"}};
        QVERIFY(grade("Gray", label).correct);
        QVERIFY(grade("['grey', 'gray']", label).correct);
        QCOMPARE(grade("red", label).explanation, "As text, “red” does not match “grey”. Nor does it match “gray”.");
    }

    void saysWhatWasCompared() {
        QCOMPARE(grade("It costs $1,200.", {{"1300"}}).explanation,
                 "The answer was read as “$1,200”. As numbers, 1200 does not match 1300.");
        QCOMPARE(grade("2021-05-01", {{"01/05/2021"}}).explanation,
                 "As dates, 1 May 2021 does not match 5 January 2021.");
        QCOMPARE(grade("7", labelFor({"(a)"}, "(a) 6 (b) 7")).explanation,
                 "The answer is option (b) “7”. The right one is (a) “6”.");
    }

    void hugeValuesAreJustWrong() {
        for (const QString& answer :
             {QString("1e999999999"), QString("9^9^9^9"), QString(100'000, '['), QString(150, '(') + "pi"}) {
            QVERIFY(!grade(answer, {{"9"}}).correct);
        }
    }

    void labelsAreStoredWhole() {
        for (const Label& label : {Label{{"18"}}, Label{{"label:{\"values\":[\"x\"]}"}},
                                   labelFor({"3", "three"}, "DD/MM/YYYY (a) 3 (b) 4")}) {
            QCOMPARE(labelFromText(labelToText(label)), label);
        }
        QCOMPARE(labelToText({{"18"}}), "18");
    }
};

PAL_SUITE(GradeTest)
#include "grade_test.moc"
