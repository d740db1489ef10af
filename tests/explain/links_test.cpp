#include "core/explain/what_if.h"
#include "tests/sandbox/running.h"

#include <QRandomGenerator>

#include <cmath>

using namespace pal;

class LinksTest : public QObject {
    Q_OBJECT

    static QList<Link> linksOf(const QString& question, const QString& program) {
        return findLinks(question, program, test::runTraced(program.toStdString()));
    }

    /// Each quantity with the line and the text of its uses: "half=2:2".
    static QString described(const QString& question, const QString& program) {
        QStringList texts;
        for (const Link& link : linksOf(question, program)) {
            QStringList uses;
            for (const Use& use : link.uses) {
                const QByteArray line = program.section('\n', use.line - 1, use.line - 1).toUtf8();
                uses << QString::number(use.line) + ':' + line.mid(use.column, use.endColumn - use.column) +
                            (use.reachesAnswer ? "" : "!");
            }
            texts << question.mid(link.start, link.length) + '=' + uses.join(',');
        }
        return texts.join(" | ");
    }

    static Result<Variation> varied(const QString& question, const QString& program, const QString& name,
                                    double value) {
        return linkNamed(linksOf(question, program), name).and_then([&](const Link& link) {
            return vary(question, program, {{link, value}});
        });
    }

private slots:
    void tiesQuantitiesToCode_data() {
        QTest::addColumn<QString>("question");
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("expected");
        QTest::newRow("words") << "Half of a dozen figs rot, and twenty-one more come." << "a = 12 / 2\nanswer = a + 21"
                               << "Half=1:2 | a dozen=1:12 | twenty-one=2:21";
        QTest::newRow("percent") << "A $1,200.50 bike is 15% off." << "answer = 1200.5 * 0.85"
                                 << "$1,200.50=1:1200.5 | 15%=1:0.85";
        QTest::newRow("the 100 of a percentage")
            << "Add 5 percent to $100." << "rate = 5 / 100\ncost = 100\nanswer = cost * (1 + rate)"
            << "5 percent=1:5 | $100=2:100";
        QTest::newRow("equal numbers") << "Ann has 4 cats. Bo has 4 dogs." << "dogs = 4\ncats = 4\nanswer = cats"
                                       << "4=2:4 | 4=1:4!";
        QTest::newRow("share") << "Two thirds of 9 pears are ripe." << "answer = 9 * 2 / 3"
                               << "Two thirds=1:2,1:3 | 9=1:9";
        QTest::newRow("mixed number") << "Take 2 1/2 cups, twice." << "answer = 2.5 * 2" << "2 1/2=1:2.5 | twice=1:2";
        QTest::newRow("converted") << "A film lasts 2 hours." << "answer = 120" << "2=1:120";
        QTest::newRow("unused") << "Of 8 buns, 3 are stale." << "answer = 8" << "8=1:8 | 3=";
        QTest::newRow("date") << "It is March 5, 2020." << "import datetime\nanswer = datetime.date(2020, 3, 5)"
                              << "March=2:3 | 5=2:5 | 2020=2:2020";
        QTest::newRow("past other scripts") << "Zoë’s 🐈 eats 7 fish." << "é = 'ü'; answer = 7" << "7=1:7";
        QTest::newRow("not in a docstring") << "Take 7." << "def solution():\n    'Take 7.'\n    return 7" << "7=3:7";
        QTest::newRow("a 1 is no sum") << "Of 8 buns, 7 are stale." << "answer = 8 * 1" << "8=1:8 | 7=";
        QTest::newRow("failed run") << "Share 6 nuts." << "nuts = 6\nanswer = nuts / kids" << "6=1:6";
    }

    void tiesQuantitiesToCode() {
        QFETCH(QString, question);
        QFETCH(QString, program);
        QTEST(described(question, program), "expected");
    }

    void findsTheLinkAtAPlace() {
        const QList<Link> links = linksOf("Add 10 and 25.", "answer = 25 + 10");
        QCOMPARE(linkAt(links, 12), 1);
        QCOMPARE(linkAt(links, 13), -1);
        QCOMPARE(linkAt(links, 1, 15), 0);
        QCOMPARE(linkAt(links, 1, 11), -1);
    }

    void changesLinkedNumbers_data() {
        QTest::addColumn<QString>("question");
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("value");
        QTest::addColumn<QString>("expected");
        QTest::newRow("every use") << "Sides are 4 m." << "answer = 4 * 4" << "4" << 11.0
                                   << "Sides are 11 m. answer = 11 * 11";
        QTest::newRow("what is left") << "$80, 15% off" << "answer = 80 * 0.85" << "15%" << 30.0
                                      << "$80, 30% off answer = 80 * 0.7";
        QTest::newRow("half") << "half of 90" << "answer = 90 / 2" << "half" << 1.0 / 3 << "1/3 of 90 answer = 90 / 3";
        QTest::newRow("share") << "2/3 of 90" << "answer = 90 * 2 / 3" << "2/3" << 0.8
                               << "0.8 of 90 answer = 90 * 4 / 5";
        QTest::newRow("dozens") << "3 dozen eggs" << "answer = 3 * 12" << "3 dozen" << 60.0
                                << "60 eggs answer = 5 * 12";
        QTest::newRow("negative") << "Square $5." << "answer = 5 ** 2" << "5" << -3.0
                                  << "Square $-3. answer = (-3) ** 2";
        QTest::newRow("the second") << "4 cats, 4 dogs" << "cats = 4\ndogs = 4" << "4#2" << 9.0
                                    << "4 cats, 9 dogs cats = 4\ndogs = 9";
    }

    void changesLinkedNumbers() {
        QFETCH(QString, question);
        QFETCH(QString, program);
        QFETCH(QString, name);
        QFETCH(double, value);
        const auto result = varied(question, program, name, value);
        PAL_VERIFY_OK(result);
        QTEST(result->question + ' ' + result->program, "expected");
    }

    void saysWhyANumberCannotChange() {
        PAL_VERIFY_CONTAINS(test::whyNot(varied("Of 8 buns, 3 are stale.", "answer = 8", "3", 4)), "“3” is not linked");
        PAL_VERIFY_CONTAINS(test::whyNot(varied("Of 80 buns, 30 are stale.", "answer = 50", "30", 4)), "in its head");
        PAL_VERIFY_CONTAINS(test::whyNot(varied("4 cats, 4 dogs", "answer = 4", "4", 5)), "4#1 to 4#2");
        PAL_VERIFY_CONTAINS(test::whyNot(varied("4 cats", "answer = 4", "7", 5)), "It has: 4.");
        PAL_VERIFY_CONTAINS(test::whyNot(varied("4 cats", "answer = 4", "4", 1e20)), "15 digits");
    }

    void sweepsAndStops() {
        const QString program = "answer = 60 / 4";
        Sweep plan{program, {}, linksOf("Share 60 among 4.", program)[1], sweepValues(0, 3).value()};
        Sandbox sandbox;
        const auto points = QCoro::waitFor(sweep(plan, sandbox)).value();
        QCOMPARE(points.size(), 4);
        QCOMPARE(points[0].execution.error->type, "ZeroDivisionError");
        QCOMPARE(points[3].answer, 20.0);

        std::stop_source stop;
        plan.onPoint = [&](const SweepPoint&) { stop.request_stop(); };
        QCOMPARE(QCoro::waitFor(sweep(plan, sandbox, stop.get_token())).value().size(), 1);
    }

    void boundsASweep() {
        QCOMPARE(sweepValues(0, 0.3, 0.1).value(), (QList{0.0, 0.1, 0.2, 0.3}));
        QCOMPARE(sweepValues(1, 1e6).value().size(), 51);
        PAL_VERIFY_CONTAINS(test::whyNot(sweepValues(1, 1e6, 1)), "at most 1000");
        QVERIFY(!sweepValues(5, 1));
    }

    void keepsSpansInOrderForAnyText() {
        const QStringList pieces =
            QString("1|20|0|.|,|/|:|-|$|%| | | |a|half|third|one|and|dozen|½|May|pm|th|'|\n|é").split('|');
        const Execution run = test::runTraced("answer = 20 / 2 + 1");
        QRandomGenerator random(6);
        for (int turn = 0; turn < 3000; ++turn) {
            QString question;
            for (int count = random.bounded(14); count > 0; --count) {
                question += pieces[random.bounded(pieces.size())];
            }
            qsizetype end = 0;
            for (const Link& link : findLinks(question, "answer = 20 / 2 + 1", run)) {
                QVERIFY2(link.start >= end && link.length > 0 && std::isfinite(link.value), qPrintable(question));
                end = link.start + link.length;
            }
            QVERIFY2(end <= question.size(), qPrintable(question));
        }
    }
};

PAL_SUITE(LinksTest)
#include "links_test.moc"
