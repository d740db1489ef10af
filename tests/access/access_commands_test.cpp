#include "core/base/paths.h"
#include "tests/access/giving.h"
#include "tests/cli/finished.h"
#include "tests/support/scripted_server.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

using namespace pal;
using namespace pal::test;

class AccessCommandsTest : public QObject {
    Q_OBJECT

    ScriptedServer m_server;
    QString m_template = userFile("t.pal", "---\nfiles: n.csv\ngrounding: true\n---\n{environment}\n{question}");
    QString m_rows =
        userFile("rows.jsonl", "{\"question\": \"a\", \"answer\": 5}\n{\"question\": \"b\", \"answer\": 5}");
    QStringList m_asking{"-t", m_template, "-m", "openai:m", "--base-url", m_server.baseUrl()};

private slots:
    void init() { m_server.replyWith({"answer = int(open('n.csv').read().split()[1])"}); }

    void reportsAMissingFileBeforeAskingTheModel() {
        for (const QStringList& command : {QStringList{"ask", "Q"}, {"eval", m_rows}}) {
            const Finished refused = palwb(command + m_asking);
            QCOMPARE(refused.status, 2);
            PAL_VERIFY_CONTAINS(refused.err, "--attach n.csv=PATH");
        }
        QCOMPARE(m_server.requests().size(), 0);
        const QStringList attached{"--attach", "n.csv=" + userFile("five.csv", "n\n5\n")};
        QCOMPARE(palwb(QStringList{"ask", "Q"} + attached + m_asking).out, "5\n");
        PAL_VERIFY_CONTAINS(m_server.requests().last().prompt(), "n.csv: CSV with the columns n\n");
        QCOMPARE(palwb(QStringList{"render", "Q"} + attached + m_asking).out, m_server.requests().last().prompt());
        QCOMPARE(palwb(QStringList{"eval", m_rows, "--json"} + attached + m_asking).json()["correct"], 2);

        const Finished recalled = palwb({"history", "--show", "1"});
        PAL_VERIFY_CONTAINS(recalled.out + recalled.err, "--attach n.csv=PATH");
    }

    void neverGoesOnWithAChangedFile() {
        const QString file = userFile("n.csv", "n\n5\n");
        const auto evaluate = [&](const QStringList& more = {}) {
            return palwb(QStringList{"eval", m_rows, "--json", "-j", "1", "--no-cache", "--attach", file} + m_asking +
                         more);
        };
        m_server.respondBy([](const ReceivedRequest&) {
            userFile("n.csv", "n\n6\n");
            return Response::chat("answer = 5");
        });
        const QJsonDocument halted = evaluate().json();
        PAL_VERIFY_CONTAINS(halted["halted_by"].toString(), "“n.csv” has changed");
        QCOMPARE(halted["scored"], 0);
        QCOMPARE(halted["files"][0]["bytes"], 4);
        QCOMPARE(halted["files"][0]["sha256"].toString(),
                 QCryptographicHash::hash("n\n5\n", QCryptographicHash::Sha256).toHex());

        const QStringList resume{"runs", "resume", QString::number(halted["run"].toInt()), "--json", "--attach", file};
        PAL_VERIFY_CONTAINS(palwb(resume).err, "has changed since this run began");
        const QString sixes = scratchPath("sixes.jsonl");
        QCOMPARE(evaluate({"--shard", "2/2", "-o", sixes}).status, 0);
        QVERIFY(evaluate().json()["run"] != halted["run"]);

        m_server.replyWith({"answer = 5"});
        userFile("n.csv", "n\n5\n");
        QCOMPARE(palwb(resume).json()["correct"], 2);
        const QString fives = scratchPath("fives.jsonl");
        QCOMPARE(evaluate({"--shard", "1/2", "-o", fives}).status, 0);
        PAL_VERIFY_CONTAINS(palwb({"merge", fives, sixes}).err, "attached files differs");
    }

    void saysWhatIsGrantedAndStoresNoValue() {
        qputenv("TOKEN", "a-made-up-value");
        m_server.replyWith({"import os\nanswer = len(os.environ['TOKEN'])"});
        const Finished asked =
            palwb({"ask", "Q", "-m", "openai:m", "--base-url", m_server.baseUrl(), "--allow-env", "TOKEN"});
        QCOMPARE(asked.out, "15\n");
        PAL_VERIFY_CONTAINS(asked.err, "palwb: Programs may use $TOKEN.");
        for (QDirIterator stored(homeFolder(), QDir::Files); stored.hasNext();) {
            QFile file(stored.next());
            QVERIFY(file.open(QIODevice::ReadOnly) && !file.readAll().contains("a-made-up-value"));
        }
        PAL_VERIFY_CONTAINS(palwb({"doctor", "--allow-env", "TOKEN"}).out, "A trial program could not");
    }

    void takesSeveralOfAKindAndLeavesNoFolder() {
        const QString temporary = QFileInfo(userFile("tmp/kept", "")).path();
        qputenv("TMPDIR", temporary.toUtf8());
        const Finished run = palwb({"exec", "--attach", userFile("a", "1"), "--attach", userFile("b", "2"),
                                    userFile("p.py", "answer = open('a').read() + open('b').read()")});
        qunsetenv("TMPDIR");
        QCOMPARE(run.out, "Answer: 12\n");
        QCOMPARE(QDir(temporary).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"kept"});
    }
};

PAL_SUITE(AccessCommandsTest)
#include "access_commands_test.moc"
