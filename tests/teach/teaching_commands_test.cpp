#include "core/base/files.h"
#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace pal;
using test::palwb;
using test::Ran;

class TeachingCommandsTest : public QObject {
    Q_OBJECT

    const QString m_question = "A van carries 26 crates. How many do 14 vans carry?";

    /// The one reply reads as prose with a slip, and holds a right program.
    Ran ask(const QStringList& more) {
        const QJsonObject row{{"question", m_question},
                              {"model", "tiny"},
                              {"reply", "```python\nanswer = 26 * 14\n```\n26 * 14 = 354. The answer is 354."}};
        const QString replies = test::scratchFile("both.jsonl", QJsonDocument(row).toJson(QJsonDocument::Compact));
        return palwb(QStringList{"ask", m_question, "-m", "replay:" + replies} + more);
    }

private slots:
    void severalTemplatesAnswerSideBySide() {
        const Ran ran = ask({"-t", "math-cot", "-t", "math", "--json"});
        QCOMPARE(ran.status, 0);
        QCOMPARE(ran.json["solutions"][0]["answer"], "354");
        QCOMPARE(ran.json["solutions"][0]["sums"][0]["right"], "364");
        QCOMPARE(ran.json["solutions"][1]["answer"], "364");
        QCOMPARE(ran.json["solutions"][1]["method"], "pal");
        PAL_VERIFY_CONTAINS(ran.json["agreement"].toString(), "a slip of arithmetic");
        PAL_VERIFY_CONTAINS(ask({"--compare"}).text, "354 from Direct answer and Chain of thought; 364 from PAL");
        QCOMPARE(ask({"--compare", "-t", "math", "-t", "dates"}).status, 2);
    }

    void biggerNumbersChangeTheQuestionThatIsAsked() {
        const QString asked = ask({"--bigger", "--json"}).json["question"].toString();
        QVERIFY2(asked.startsWith("A van carries") && asked.size() > m_question.size() + 5, qPrintable(asked));
        QCOMPARE(palwb({"ask", "Why is the sky blue?", "--bigger"}).status, 2);
    }

    void answersBecomeALessonAndAPage() {
        const QString lesson = test::scratchPath("Vans.lesson");
        const QString page = test::scratchPath("vans.html");
        QCOMPARE(ask({"--lesson", lesson}).status, 0);
        QCOMPARE(ask({"--compare", "--lesson", lesson, "--html", page}).status, 0);
        PAL_VERIFY_CONTAINS(readTextFile(page, 1 << 20).value_or(""), "Chain of thought");
        QCOMPARE(palwb({"lessons", lesson, "--html", lesson}).status, 2);
        QCOMPARE(palwb({"lessons", lesson, "--json"}).json["steps"].toArray().size(), 2);
        PAL_VERIFY_CONTAINS(palwb({"lessons", lesson}).text, "# Vans\n\nRecorded from tiny.");
    }

    void theShippedLessonsAreListedAndExported() {
        PAL_VERIFY_CONTAINS(palwb({"lessons"}).text, "clean-but-wrong");
        const QString page = test::scratchPath("repair.html");
        QCOMPARE(palwb({"lessons", "repair", "--html", page}).status, 0);
        PAL_VERIFY_CONTAINS(readTextFile(page, 1 << 20).value_or(""), "NameError");
        const Ran unknown = palwb({"lessons", "repiar"});
        QCOMPARE(unknown.status, 2);
        PAL_VERIFY_CONTAINS(unknown.text, "repair");
    }
};

PAL_SUITE(TeachingCommandsTest)
#include "teaching_commands_test.moc"
