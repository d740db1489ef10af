#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace pal;
using test::palwb;
using test::Ran;

class CommandsTest : public QObject {
    Q_OBJECT

    const QString m_question = "Jo has 9 shells and Al 15. How many more has Al?";
    const QString m_wrong = "jo = 9\nal = 15\nanswer = jo - al";
    const QString m_right = "answer = 15 - 9";

    Ran onWrongProgram(const QString& command, const QStringList& more) {
        return palwb(QStringList{command, test::scratchFile("wrong.py", m_wrong.toUtf8()), "--question", m_question} +
                     more);
    }

    QJsonDocument asked(const QStringList& replies, const QStringList& more) {
        QByteArray lines;
        for (const QString& reply : replies) {
            lines +=
                QJsonDocument(QJsonObject{{"question", m_question}, {"reply", reply}}).toJson(QJsonDocument::Compact) +
                '\n';
        }
        return palwb(QStringList{"ask", m_question, "--json", "-m",
                                 "replay:" + test::scratchFile("replies.jsonl", lines)} +
                     more)
            .json;
    }

private slots:
    void execShowsHints() {
        PAL_VERIFY_CONTAINS(onWrongProgram("exec", {}).text, "Line 3: `answer` is -6");
        const QJsonDocument json = onWrongProgram("exec", {"--json"}).json;
        QCOMPARE(json["hints"][0]["kind"], "negative");
        QVERIFY(json["steps"].isUndefined());
    }

    void hintsGoToTheModelOnlyOnRequest() {
        const QJsonDocument plain = asked({m_wrong, m_right}, {});
        QCOMPARE(plain["answer"], "-6");
        QCOMPARE(plain["hints"][0]["line"], 3);

        const QJsonDocument repaired = asked({m_wrong, m_right}, {"--repair-hints"});
        QCOMPARE(repaired["answer"], "6");
        QCOMPARE(repaired["hints"], QJsonArray());
        PAL_VERIFY_CONTAINS(
            repaired["attempts"][1]["request"]["messages"].toArray().last().toObject()["content"].toString(),
            "Line 3: `answer` is -6");
    }

    void aModelMayStandByItsProgram() {
        QCOMPARE(asked({m_wrong, m_wrong, m_right}, {"--repair-hints"})["attempts"].toArray().size(), 2);
    }

    void anAnswerOutlastsARepairThatFails() {
        const QJsonDocument json = asked({m_wrong, "answer = oops", "answer = oops"}, {"--repair-hints"});
        QCOMPARE(json["attempts"].toArray().size(), 3);
        QCOMPARE(json["answer"], "-6");
    }

    void explainsAndAsksWhatIf() {
        const QString other = test::scratchFile("right.py", m_right.toUtf8());
        const QJsonDocument json =
            onWrongProgram("explain", {"--json", "--against", other, "--change", "9=20", "--change", "15=1"}).json;
        QCOMPARE(json["links"][1]["uses"][0]["line"], 2);
        QCOMPARE(json["divergence"]["line"], 3);
        QCOMPARE(json["what_if"]["answer"], "19");
        QCOMPARE(onWrongProgram("explain", {"--json", "--sweep", "9=10..30:10"}).json["sweep"][2]["answer"], "15");
    }

    void refusesBadRequests() {
        for (const QStringList& bad : QList<QStringList>{{"--change", "7=1"},
                                                         {"--change", "9=x"},
                                                         {"--change", "9"},
                                                         {"--sweep", "9=5"},
                                                         {"--against", test::scratchPath("none.txt")}}) {
            const Ran ran = onWrongProgram("explain", bad);
            QCOMPARE(ran.status, 2);
            PAL_VERIFY_CONTAINS(ran.text, "palwb: ");
        }
    }
};

PAL_SUITE(CommandsTest)
#include "commands_test.moc"
