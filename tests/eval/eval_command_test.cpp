#include "tests/eval/palwb.h"
#include "tests/eval/running.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

#include <csignal>

using namespace pal;
using namespace pal::test;

namespace {

QString doublings(int count) {
    QByteArray text = "Question,Answer\n";
    for (int number = 1; number <= count; ++number) {
        text += QString("Double %1.,%2\n").arg(number).arg(number % 10 == 0 ? 0 : 2 * number).toUtf8();
    }
    return scratchFile(QString("doublings-%1.csv").arg(count), text);
}

/// Without the times, which differ from run to run.
QString timeless(const QString& path) {
    return QString(contentOf(path)).remove(QRegularExpression("seconds\":[-+.e0-9]+"));
}

QByteArray replyLine(const QString& question, const QString& reply, const QString& target) {
    const QJsonObject line{{"question", question}, {"reply", reply}, {"target", target}};
    return QJsonDocument(line).toJson(QJsonDocument::Compact) + '\n';
}

} // namespace

class EvalCommandTest : public QObject {
    Q_OBJECT

    std::optional<ScriptedServer> m_server;
    QString m_home;

    QStringList eval(const QString& dataset, const QStringList& more = {}) {
        return QStringList{"eval", dataset, "-m", "openai:m", "--base-url", m_server->baseUrl(), "--json"} + more;
    }
    /// The first rows are answered, and the requests for the others hang.
    void stallAfter(int rows) {
        m_server->respondBy([rows](const ReceivedRequest& request) {
            return askedNumber(request) <= rows ? doubled(request) : Response::chatThatStalls();
        });
    }

private slots:
    void init() {
        m_home = useFreshHome();
        m_server.emplace();
        m_server->respondBy(doubled);
    }

    void writesRowsInOrderAndGuardsTheAccuracy() {
        const QString out = scratchPath("out.jsonl");
        Palwb passing(eval(doublings(50), {"--limit", "20", "--jobs", "16", "--out", out, "--min-accuracy", "0.9"}));
        const QJsonDocument run = passing.json();
        QCOMPARE(passing.status(), 0);
        QCOMPARE(run["total"], 20);
        QCOMPARE(run["correct"], 18);
        QCOMPARE(run["outcomes"]["ok"], 20);
        const QByteArrayList lines = contentOf(out).trimmed().split('\n');
        QCOMPARE(lines.size(), 20);
        for (int number = 1; const QByteArray& line : lines) {
            const QJsonDocument solution = QJsonDocument::fromJson(line);
            QCOMPARE(solution["answer"], QString::number(2 * number));
            QCOMPARE(solution["correct"], number++ % 10 != 0);
        }
        QCOMPARE(Palwb(eval(doublings(50), {"--limit", "20", "--min-accuracy", "0.91"})).status(), 1);
        QCOMPARE(m_server->requests().size(), 20);
    }

    void rowsWithoutAGradeCannotPassTheGuard() {
        m_server->respondBy([](const ReceivedRequest& request) {
            return askedNumber(request) <= 2 ? doubled(request) : Response::error(400, "No.");
        });
        QCOMPARE(Palwb(eval(doublings(5), {"--min-accuracy", "0.9"})).status(), 1);
        QCOMPARE(Palwb(eval(doublings(5), {"--min-accuracy", "0.4"})).status(), 0);
    }

    void goesOnAfterBeingStopped_data() {
        QTest::addColumn<int>("signal");
        QTest::addColumn<QStringList>("more");
        QTest::newRow("killed") << SIGKILL << QStringList();
        QTest::newRow("killed with no cache") << SIGKILL << QStringList{"--no-cache"};
        QTest::newRow("interrupted") << SIGINT << QStringList();
    }
    void goesOnAfterBeingStopped() {
        QFETCH(int, signal);
        QFETCH(QStringList, more);
        const QStringList command = eval(doublings(40), more << "--jobs" << "4");
        stallAfter(25);
        Palwb first(command);
        QTRY_COMPARE_WITH_TIMEOUT(m_server->stalledConnections(), 4, 30'000);
        first.send(signal);
        QCOMPARE(first.status(), signal == SIGKILL ? -1 : 1);
        QCOMPARE(Palwb({"runs", "--json"}).json()[0]["state"], signal == SIGKILL ? "interrupted" : "cancelled");

        m_server->respondBy(doubled);
        const QJsonDocument run = Palwb(command).json();
        QCOMPARE(run["run"], 1);
        QCOMPARE(run["correct"], 36);
        QCOMPARE(m_server->requests().size(), 40 + 4);
    }

    void processesShareAStoreButNeverARun() {
        stallAfter(5);
        Palwb stalled(eval(doublings(7), {"--temperature", "1"}));
        QTRY_COMPARE_WITH_TIMEOUT(m_server->stalledConnections(), 2, 30'000);
        PAL_VERIFY_CONTAINS(Palwb({"runs", "resume", "1"}).err(), "is running");

        m_server->respondBy(doubled);
        Palwb one(eval(doublings(200)));
        Palwb other(eval(doublings(200)));
        const QJsonDocument first = one.json();
        const QJsonDocument second = other.json();
        QCOMPARE(first["correct"], 180);
        QCOMPARE(second["correct"], 180);
        QVERIFY(first["run"] != second["run"]);
        QCOMPARE(m_server->requests().size(), 7 + 200);
        QCOMPARE(got(RunStore().run(1)).state, RunState::Running);
        stalled.send(SIGTERM);
        QCOMPARE(stalled.status(), 1);
    }

    void shardsFromOtherHomesMergeToTheSingleRun() {
        const QString single = scratchPath("single.jsonl");
        QCOMPARE(Palwb(eval(doublings(20), {"--out", single})).status(), 0);
        QStringList parts;
        for (const QString index : {"3", "1", "2"}) {
            parts << useFreshHome(index) + ".jsonl";
            QCOMPARE(Palwb(eval(doublings(20), {"--shard", index + "/3", "--out", parts.last()})).status(), 0);
        }
        const QString foreign = scratchPath("foreign.jsonl");
        QCOMPARE(Palwb(eval(doublings(20), {"--shard", "2/3", "--attempts", "1", "--out", foreign})).status(), 0);
        PAL_VERIFY_CONTAINS(Palwb({"merge", parts[0], parts[1]}).err(), "Missing shards: 2/3");
        PAL_VERIFY_CONTAINS(Palwb({"merge", parts[0], parts[0]}).err(), "twice");
        PAL_VERIFY_CONTAINS(Palwb({"merge", parts[0], parts[1], foreign}).err(), "template or a setting");

        const QString merged = scratchPath("merged.jsonl");
        QCOMPARE(Palwb({"merge", parts[0], parts[1], "1", "--json", "--out", merged}).json()["correct"], 18);
        QCOMPARE(timeless(merged), timeless(single));
    }

    void runsEachTemplateWithEachModelAndCompares() {
        m_server->respondBy([](const ReceivedRequest& request) {
            return request.json()["model"] == "m" ? Response::chat("answer = 1") : doubled(request);
        });
        const QString plain = scratchFile("plain.pal", "{question}");
        const QJsonDocument runs = Palwb(eval(doublings(9), {"-t", "math", "-t", plain, "-m", "openai:better"})).json();
        QCOMPARE(runs.array().size(), 4);
        QCOMPARE(runs[3]["template"], "plain");
        QCOMPARE(Palwb({"runs", "name", "1", "base"}).status(), 0);
        const QJsonDocument comparison = Palwb({"compare", "base", "last", "--json"}).json();
        QCOMPARE(comparison["conclusion"], "+9, -0: better, and unlikely to be chance");
        QCOMPARE(comparison["fixed"][0]["before"]["program"], "answer = 1");
        PAL_VERIFY_CONTAINS(Palwb({"compare", "4", "2", "--programs"}).out(), "answer = 2 * 9");
        QCOMPARE(Palwb({"runs", "rerun", "base", "-m", "openai:better", "--base-url", m_server->baseUrl(), "--json"})
                     .json()["correct"],
                 9);
    }

    void importsRepliesAndRegradesThem() {
        const QString file =
            scratchFile("replies.jsonl", replyLine("One?", "ans = lost", "1") + replyLine("One?", "ans = 1", "1") +
                                             replyLine("Two?", "ans = 2", "3"));
        const QJsonDocument run = Palwb({"runs", "import", file, "--json"}).json();
        QCOMPARE(run["total"], 2);
        QCOMPARE(run["accuracy"], 0.5);
        QCOMPARE(run["first_attempt_accuracy"], 0);
        QCOMPARE(Palwb({"runs", "rows", "last", "--verdict", "wrong,failed", "--json"}).json()[0]["row"], 2);
        PAL_VERIFY_CONTAINS(Palwb({"runs", "label", "last", "2", "--to", "2"}).out(), "corrected from 3");
        QCOMPARE(Palwb({"runs", "show", "last", "--json"}).json()["accuracy"], 1);
        const QString check = scratchFile("check.py", "def check(answer, target):\n    return False\n");
        QCOMPARE(Palwb({"runs", "regrade", "last", "--check", check, "--json"}).json()["accuracy"], 0);
        QCOMPARE(Palwb({"runs", "delete", "1"}).status(), 0);
        QVERIFY(Palwb({"runs", "list", "--json"}).json().array().isEmpty());
    }

    void refusesBadInputBeforeAsking() {
        const QString rows = doublings(3);
        const QString withBadRow = scratchFile("bad.jsonl", replyLine("Double 1.", "", "2") + "{broken\n");
        for (const auto& [command, words] : QList<std::pair<QStringList, QString>>{
                 {eval("no-such-file"), "gsm8k"},
                 {eval(withBadRow), "Row 2"},
                 {eval(rows, {"--shard", "0/4"}), "count from 1"},
                 {eval(rows, {"--out", rows}), "is an input"},
                 {eval(rows, {"--out", scratchPath("no/folder.csv")}), "Cannot write"},
                 {eval(rows, {"--column", "label=Nothing"}), "Nothing"},
                 {eval(rows, {"--check", scratchFile("bad.py", "def check(")}), "SyntaxError"},
                 {{"compare", "1", "2"}, "no run 1"}}) {
            Palwb refused(command);
            PAL_VERIFY_CONTAINS(refused.err(), words);
            QCOMPARE(refused.status(), 2);
        }
        QCOMPARE(Palwb(eval(rows, {"--estimate"})).json()["requests"], 3);
        QVERIFY(m_server->requests().isEmpty());
        QCOMPARE(Palwb(eval(withBadRow, {"--skip-bad-rows"})).json()["total"], 1);
    }

    void explainsWrongRowsAndTriesHintsAsARepair() {
        m_server->respondBy([](const ReceivedRequest& request) {
            const bool slips = askedNumber(request) == 7 && !request.prompt().contains("may be wrong");
            return slips ? Response::chat("given = 7\ntwice = 2 * given\nanswer = given + 2") : doubled(request);
        });
        const QString rows =
            scratchFile("worked.csv", "question,answer\nDouble 4.,8\nDouble 7.,\"2 * 7 = 14\n#### 14\"\n");
        QCOMPARE(Palwb(eval(rows, {"--no-cache"})).json()["hints"][0]["hint"], "unused_value");
        PAL_VERIFY_CONTAINS(Palwb({"runs", "show", "1"}).out(), "Wrong answers by hint");
        QCOMPARE(Palwb({"runs", "rows", "1", "--hint", "unused_value", "--json"}).json()[0]["row"], 2);
        PAL_VERIFY_CONTAINS(Palwb({"runs", "rows", "1", "--hint", "unused"}).err(), "have: unused_value.");
        PAL_VERIFY_CONTAINS(Palwb({"runs", "show", "1", "2"}).out(), "the worked solution");
        QCOMPARE(Palwb({"runs", "show", "1", "2", "--json"}).json()["divergence"]["line"], 3);

        const QJsonDocument comparison = Palwb({"runs", "vary", "1", "--repair-hints", "--json"}).json();
        QCOMPARE(comparison["conclusion"], "+1, -0: could be chance");
        QCOMPARE(comparison["after"]["template"], "math (hints as a repair)");
        QCOMPARE(m_server->requests().size(), 3);
    }

    void ablatesATemplateForARunOrAFile() {
        m_server->respondBy([](const ReceivedRequest& request) {
            return request.prompt().contains("nothing will run it") ? Response::chat("answer = 1 / 0\nThe answer is 4.")
                                                                    : doubled(request);
        });
        const QJsonDocument runs =
            Palwb(eval(doublings(2), {"--ablate", "no-comments", "--ablate", "fewer-examples:1"})).json();
        QCOMPARE(runs[0]["template"], "math (no comments)");
        QCOMPARE(runs[1]["template"], "math (1 example)");
        const QString saved = scratchPath("bare.pal");
        QCOMPARE(Palwb({"ablate", "math", "no-comments", "-o", saved}).status(), 0);
        QCOMPARE(Palwb({"runs", "template", "1"}).out(), contentOf(saved));

        const QString compared =
            Palwb({"runs", "vary", "1", "--ablate", "predicted-result", "--ablate", "meaningless-names"}).out();
        PAL_VERIFY_CONTAINS(compared, QRegularExpression(R"(no comments, predicted result\) +50.0%.*\+0, -1)"));
        for (const QStringList& command : {QStringList{"runs", "vary", "1"},
                                           {"runs", "vary", "1", "--ablate", "no-comments"},
                                           {"ablate", saved, "fewer-examples", "-o", saved},
                                           eval(doublings(2), {"-t", "math-cot", "--ablate", "meaningless-names"})}) {
            QCOMPARE(Palwb(command).status(), 2);
        }
        QCOMPARE(Palwb({"runs", "--json"}).json().array().size(), 4);
    }

    void leavesADamagedStoreAlone() {
        QCOMPARE(Palwb(eval(doublings(30))).status(), 0);
        QVERIFY(QFile::resize(m_home + "/runs.db", 20'000));
        const QByteArray bytes = contentOf(m_home + "/runs.db");
        Palwb refused(eval(doublings(30)));
        PAL_VERIFY_CONTAINS(refused.err(), "damaged");
        QCOMPARE(refused.status(), 2);
        QCOMPARE(contentOf(m_home + "/runs.db"), bytes);
    }
};

PAL_SUITE(EvalCommandTest)
#include "eval_command_test.moc"
