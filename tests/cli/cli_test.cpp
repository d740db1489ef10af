#include "core/base/paths.h"
#include "tests/cli/finished.h"
#include "tests/support/scripted_server.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

using namespace pal;
using test::Finished;
using test::palwb;

class CliTest : public QObject {
    Q_OBJECT

private slots:
    void checksATemplate() {
        const QString path = test::scratchFile("c.pal", "Use {tone}.\nQ: a\nanswer = 1\n%% expect: 1\nQ: {question}");
        QCOMPARE(palwb({"check", path}).status, 0);
        QCOMPARE(palwb({"check", path, "--strict"}).status, 1);
        test::scratchFile("c.pal", "Q: a\nanswer = 1\n%% expect: 2\nQ: {question}");
        PAL_VERIFY_CONTAINS(palwb({"check", path}).out, "c.pal:3: error");
        const Finished failed = palwb({"check", path, "--json"});
        QCOMPARE(failed.status, 1);
        QCOMPARE(failed.json()["problems"][0]["kind"], "wrong_answer");
        QCOMPARE(palwb({"check", "absent.pal"}).status, 2);
    }

    void cachesRepliesAndKeepsAHistory() {
        test::ScriptedServer server;
        server.replyWith({"answer = 1", "answer = 2"});
        const QString path = test::scratchFile("h.pal", "Old {question}");
        const QStringList asking{"ask",        "How many quinces?", "-t",    path, "-m", "openai:m",
                                 "--base-url", server.baseUrl(),    "--json"};
        QCOMPARE(palwb(asking).json()["attempts"][0]["cached"], false);
        QCOMPARE(palwb(asking).json()["attempts"][0]["cached"], true);
        QCOMPARE(palwb(asking + QStringList{"--no-cache"}).json()["answer"], "2");
        const QJsonArray found = palwb({"history", "QUINCES", "--json"}).json()["solutions"].toArray();
        QCOMPARE(found.size(), 3);
        const QString first = QString::number(found.last()["id"].toInt());
        QCOMPARE(palwb({"history", "--show", first}).out, "1\n");
        QCOMPARE(palwb({"history", "--forget", first}).status, 0);
        QCOMPARE(palwb({"history", "--show", first}).status, 2);
        test::scratchFile("h.pal", "New {question}");
        QCOMPARE(palwb({"versions", path, "--show", "1"}).out, "Old {question}");
        QCOMPARE(palwb({"versions", path, "--diff", "1"}).out, "- Old {question}\n+ New {question}\n");
    }

    void asksAServerAndRepairs() {
        test::ScriptedServer server;
        server.replyWith({"answer = lost", "```python\nanswer = 'é' * 2\n```"});
        const Finished done = palwb({"ask", "Which?", "-m", "openai:m", "--base-url", server.baseUrl(), "--json"});
        const QJsonDocument json = done.json();
        QCOMPARE(done.status, 0);
        QCOMPARE(json["answer"], "éé");
        QCOMPARE(json["attempts"][0]["error"]["line"], 1);
        QCOMPARE(json["attempts"][1]["program"], "answer = 'é' * 2");
        QCOMPARE(json["attempts"][1]["request"]["messages"], server.requests()[1].json()["messages"]);
    }

    void printsOnlyTheAnswerOnStandardOutput() {
        const QString replay =
            "replay:" + test::scratchFile("r.jsonl", R"({"question": "Which?", "reply": "answer = 6 * 7"})");
        const Finished done = palwb({"ask", "-", "-m", replay}, "Which?\n");
        QCOMPARE(done.out, "42\n");
        PAL_VERIFY_CONTAINS(done.err, "answer = 6 * 7");
        const Finished unknown = palwb({"ask", "Other?", "-m", replay, "--json"});
        QCOMPARE(unknown.status, 1);
        QCOMPARE(unknown.json()["outcome"], "model_error");
    }

    void tracesAsJsonAndAsText() {
        const QByteArray program = "xs = ['a\"']\nn = 2\nxs.append(n + 1)\nprint(n)\nanswer = n / 0";
        const QJsonDocument json = palwb({"exec", "-", "--trace", "--json"}, program).json();
        QCOMPARE(json["outcome"], "runtime_error");
        QCOMPARE(json["steps"].toArray().size(), 5);
        QCOMPARE(json["steps"][2]["changed"]["xs"], "['a\"', 3]");
        QCOMPARE(json["steps"][3]["printed"], "2\n");
        const Finished text = palwb({"exec", "-", "--trace"}, program);
        QCOMPARE(text.status, 1);
        PAL_VERIFY_CONTAINS(text.out, "2 / 0 → raises ZeroDivisionError");
        PAL_VERIFY_CONTAINS(text.err, "Line 5: answer = n / 0");
    }

    void optionsOverrideTheTemplate() {
        QCOMPARE(palwb({"exec", "-", "--answer", "var:b"}, "answer = 1\nb = 2").out, "Answer: 2\n");
        QCOMPARE(palwb({"exec", "-", "-t", "dates"}, "date(2024, 2, 28) + timedelta(1)").out, "Answer: 2024-02-29\n");
        QCOMPARE(palwb({"exec", "-", "--memory", "32", "--json"}, "answer = len(bytes(64 << 20))").json()["outcome"],
                 "memory");
    }

    void rendersExactly() {
        const QString file = test::scratchFile("t.txt", "{unit}: {question}\n\n");
        QCOMPARE(palwb({"render", "a = b?", "-t", file, "--var", "unit=x=y"}).out, "x=y: a = b?\n\n");
    }

    void debugsByCommand() {
        const QString file = test::scratchFile(
            "d.py", "def f(x):\n    return x * 2\nspare = 1\nt = 0\nfor i in range(9):\n    t += f(i)\nanswer = t");
        const Finished done = palwb(
            {"debug", file}, "break 2\ncontinue\ncontinue\ncontinue\nback continue\nstack\nvars\nprint x + t + 100\n"
                             "out\nhistory t\nsteps\nlist\norigin\n");
        QCOMPARE(done.status, 0);
        for (const char* part :
             {"# in f()", "In f()\n  x = 1\n", "\n101\n", "0 + f(1) → 2; t = 2", ": 72\n", "turns 3 to 9"}) {
            PAL_VERIFY_CONTAINS(done.out, part);
        }
        QVERIFY(done.out.endsWith(
            "   2      return x * 2\n   4  t = 0\n   5  for i in range(9):\n   6      t += f(i)\n   7  answer = t\n"));
        PAL_VERIFY_CONTAINS(palwb({"debug", file}, "jump\n").err, "not a command");
    }

    void doctorTriesTheConfinement() {
        const Finished done = palwb({"doctor", "--json"});
        QCOMPARE(done.status, 0);
        QCOMPARE(done.json()[0]["state"], "ok");
        PAL_VERIFY_CONTAINS(done.json()[0]["detail"].toString(), "Landlock");
        PAL_VERIFY_CONTAINS(done.out, "is not downloaded");
    }

    void badUsageNamesItsCause_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const QString broken = test::scratchFile("broken.pal", "---\ntimeout: never\n---\n{question}");
        QTest::newRow("empty question") << QStringList{"ask", " "} << "question is empty";
        QTest::newRow("no key") << QStringList{"ask", "a", "-m", "openai:m"} << "OPENAI_API_KEY";
        QTest::newRow("address without a model")
            << QStringList{"ask", "a", "--base-url", "localhost:1"} << "openai:NAME";
        QTest::newRow("broken template") << QStringList{"render", "a", "-t", broken} << "broken.pal, line 2";
        QTest::newRow("missing file") << QStringList{"exec", test::scratchPath("absent.py")} << "absent.py";
        QTest::newRow("rule") << QStringList{"exec", "-", "--answer", "print"} << "--answer must be";
        QTest::newRow("limit") << QStringList{"exec", "-", "--timeout", "nan"} << "--timeout";
        QTest::newRow("input") << QStringList{"render", "a", "--var", "unit"} << "NAME=VALUE";
    }
    void badUsageNamesItsCause() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const Finished done = palwb(arguments);
        QCOMPARE(done.status, 2);
        PAL_VERIFY_CONTAINS(done.err, cause);
    }
};

PAL_SUITE(CliTest)
#include "cli_test.moc"
