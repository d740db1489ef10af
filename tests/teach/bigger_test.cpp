#include "core/teach/bigger.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QRegularExpression>

using namespace pal;

class BiggerTest : public QObject {
    Q_OBJECT

    static inline const QRegularExpression big{"\\d{2,3}(,\\d{3})+|\\d(,\\d{3}){2,}"};

    static QList<qint64> bigNumbersIn(const QString& text) {
        QList<qint64> numbers;
        for (const QRegularExpressionMatch& match : big.globalMatch(text)) {
            numbers << match.captured().remove(',').toLongLong();
        }
        return numbers;
    }

private slots:
    void theDayBeforeAMonthStays() {
        const QString bigger =
            withBiggerNumbers("It was sent on 17 December 2023 with 83 pens. How many?", 0).value_or("");
        QVERIFY2(bigger.contains("17 December 2023") && !bigger.contains(" 83 "), qPrintable(bigger));
    }

    void changesOnlyAmounts_data() {
        QTest::addColumn<QString>("question");
        QTest::addColumn<QString>("expected");
        const std::pair<const char*, const char*> cases[] = {
            {"Ann has 5 figs, buys two dozen more and pays $1.50.", "Ann has N figs, buys N more and pays $N."},
            {"Of 80 pupils, 25% walk, half ride and 1/8 run.", "Of N pupils, 25% walk, half ride and 1/8 run."},
            {"On May 3, 2021 at 4:30 the 2nd bus took 40 people.", "On May 3, 2021 at 4:30 the 2nd bus took N people."},
            {"He earns €9 for 8 hours a day, 5 days a week.", "He earns €N for 8 hours a day, 5 days a week."},
            {"She has 3 pets: Al, Bo and Cy. One eats 4 nuts.", "She has 3 pets: Al, Bo and Cy. One eats N nuts."},
            {"There are 12 inches in a foot. A rope is 30 feet.", "There are 12 inches in a foot. A rope is N feet."},
            {"Al has 3 times as many as Bo, who has 7 MP3 files.",
             "Al has 3 times as many as Bo, who has N MP3 files."},
            {"The ratio is 2:3, and there are 50 in all.", "The ratio is 2:3, and there are N in all."},
            {"It takes 4 hours. Who rests in those 4 hours?", "It takes N hours. Who rests in those N hours?"},
            {"He ran for 23 minutes on Sunday.", "He ran for N minutes on Sunday."},
            {"What is 12 times 14?", "What is N times N?"},
        };
        for (const auto& [question, expected] : cases) {
            QTest::newRow(question) << QString(question) << QString(expected);
        }
    }

    void changesOnlyAmounts() {
        QFETCH(QString, question);
        auto bigger = withBiggerNumbers(question, 1);
        PAL_VERIFY_OK(bigger);
        QTEST(bigger->replace(big, "N"), "expected");
    }

    void mendsArticles() {
        static const QRegularExpression sound("^It is (an (8|11,|18,)|a (?!8|11,|18,))");
        for (quint32 seed = 0; seed < 100; ++seed) {
            PAL_VERIFY_CONTAINS(withBiggerNumbers("It is an 8-mile walk.", seed).value_or(""), sound);
        }
    }

    void followsItsSeed() {
        const QString question = "Add 5 and 7.";
        QCOMPARE(withBiggerNumbers(question, 1).value(), withBiggerNumbers(question, 1).value());
        QVERIFY(withBiggerNumbers(question, 1).value() != withBiggerNumbers(question, 2).value());
    }

    void keepsTheOrderOfSizes() {
        QRandomGenerator random(3);
        for (quint32 seed = 0; seed < 300; ++seed) {
            QList<qint64> before;
            QString question = "Add";
            for (int count = random.bounded(1, 7); count > 0; --count) {
                before << random.bounded(2, random.bounded(2) == 0 ? 9 : 9000);
                question += QString(" %1 figs and").arg(before.last());
            }
            const QList<qint64> after = bigNumbersIn(withBiggerNumbers(question, seed).value_or(""));
            QCOMPARE(after.size(), before.size());
            for (qsizetype a = 0; a < after.size(); ++a) {
                QVERIFY2(after[a] >= 10'000 && after[a] < 10'000'000 && after[a] % 5 != 0, qPrintable(question));
                for (qsizetype b = 0; b < a; ++b) {
                    QVERIFY2((after[a] <=> after[b]) == (before[a] <=> before[b]), qPrintable(question));
                }
            }
        }
    }

    void growsAgainUpToItsLimit() {
        Result<QString> question = withBiggerNumbers("Take 3 figs from 20 figs.", 0);
        quint32 turns = 0;
        while (question) {
            const QList<qint64> before = bigNumbersIn(*question);
            question = withBiggerNumbers(*question, ++turns);
            if (question) {
                const QList<qint64> after = bigNumbersIn(*question);
                QVERIFY2(after.size() == 2 && after[0] > before[0] && after[1] > before[1] && after[0] < after[1],
                         qPrintable(*question));
            }
        }
        QVERIFY(turns > 10);
        PAL_VERIFY_CONTAINS(question.error().message, "15 digits");
    }

    void saysWhyItCannot() {
        PAL_VERIFY_CONTAINS(test::whyNot(withBiggerNumbers("What is half of 10%?", 1)), "no number");
        PAL_VERIFY_CONTAINS(test::whyNot(withBiggerNumbers("", 1)), "no number");
        PAL_VERIFY_CONTAINS(test::whyNot(withBiggerNumbers(QString("5 figs ").repeated(10'000), 1)), "too long");
    }
};

PAL_SUITE(BiggerTest)
#include "bigger_test.moc"
