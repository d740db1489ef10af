#include "core/prompt/library.h"
#include "tests/eval/palwb.h"
#include "tests/eval/running.h"
#include "tests/optimise/pupil.h"

#include <QDir>
#include <QJsonArray>

using namespace pal;
using namespace pal::test;

class OptimiseCommandTest : public QObject {
    Q_OBJECT

    std::optional<ScriptedServer> m_server;
    QString m_folder;

    QStringList optimize(const QStringList& more) {
        return QStringList{"optimize",   pupil::dataset(1, 300), "-m",       "openai:pupil",
                           "--base-url", m_server->baseUrl(),    "--budget", "160"} +
               more;
    }

private slots:
    void init() {
        m_folder = useFreshHome();
        QDir().mkpath(m_folder);
        QDir::setCurrent(m_folder);
        m_server.emplace();
        m_server->respondBy(pupil::reply);
    }

    void writesANewTemplateAndNeverOverAFile() {
        const QByteArray own = readTemplateText("math")->toUtf8();
        const QString mine = scratchFile("mine.pal", own);
        Palwb refused(optimize({"-t", mine, "-o", mine}));
        PAL_VERIFY_CONTAINS(refused.err(), "replaces no file");
        QCOMPARE(refused.status(), 2);
        QVERIFY(m_server->requests().isEmpty());

        Palwb first(optimize({"-t", mine}));
        const QString report = first.out();
        QCOMPARE(first.status(), 0);
        for (const char* part :
             {"+ Q: A lawn", "(chosen)", "rows that the search never saw", "Wrote mine-optimised.pal"}) {
            PAL_VERIFY_CONTAINS(report, part);
        }
        QCOMPARE(Palwb({"check", "mine-optimised.pal"}).status(), 0);
        PAL_VERIFY_CONTAINS(Palwb({"compare", "1", "2"}).out(), "Fixed");

        const QJsonDocument second = Palwb(optimize({"-t", mine, "--json"})).json();
        QCOMPARE(second["file"], "mine-optimised-2.pal");
        QCOMPARE(second["paid"]["calls"], 0);
        QCOMPARE(second["text"].toString().toUtf8(), contentOf("mine-optimised.pal"));
        QCOMPARE(contentOf(mine), own);
    }

    void takesPartsFromTheirOwnFiles() {
        const QJsonDocument result =
            Palwb(optimize({"--validation", pupil::dataset(401, 412), "--test", pupil::dataset(501, 510), "--json"}))
                .json();
        QCOMPARE(result["candidates"][0]["rows"], 12);
        QCOMPARE(result["test"]["paired"], 10);
        QVERIFY(pupil::askedIn(m_server->requests().last()) > 500);
    }

    void goesOnWithoutPayingTwice_data() {
        QTest::addColumn<int>("signal");
        QTest::addColumn<int>("after");
        QTest::addColumn<QStringList>("more");
        QTest::newRow("killed in the search") << SIGKILL << 60 << QStringList();
        QTest::newRow("killed with no cache") << SIGKILL << 60 << QStringList{"--no-cache"};
        QTest::newRow("killed in the test") << SIGKILL << 130 << QStringList();
        QTest::newRow("interrupted") << SIGINT << 20 << QStringList();
    }
    void goesOnWithoutPayingTwice() {
        QFETCH(int, signal);
        QFETCH(int, after);
        QFETCH(QStringList, more);
        m_server->respondBy([&](const ReceivedRequest& request) {
            return m_server->requests().size() <= after ? pupil::reply(request) : Response::chatThatStalls();
        });
        more << "--json" << "--jobs" << "1";
        Palwb stopped(optimize(more));
        QTRY_COMPARE_WITH_TIMEOUT(m_server->stalledConnections(), 1, 60'000);
        // The cache is written on another thread.
        QTest::qWait(300);
        stopped.send(signal);
        QCOMPARE(stopped.status(), signal == SIGKILL ? -1 : 1);
        QVERIFY(!QFile::exists("math-optimised.pal"));

        m_server->respondBy(pupil::reply);
        Palwb resumed(optimize(more));
        const QJsonDocument result = resumed.json();
        PAL_VERIFY_CONTAINS(resumed.err(), QString("Going on, with %1 of 160 model calls").arg(after + 1));
        QVERIFY(!result["test"]["fixed"].toArray().isEmpty());
        QSet<QByteArray> different;
        for (const ReceivedRequest& request : m_server->requests()) {
            different << request.body;
        }
        // Only the request that was under way was sent again, and the bill counts it.
        QCOMPARE(m_server->requests().size(), different.size() + 1);
        QCOMPARE(result["paid"]["calls"].toInt(), m_server->requests().size());
        QVERIFY(m_server->requests().size() <= 160);
        QCOMPARE(Palwb({"runs", "--json"}).json().array().size(), 2);
    }
};

PAL_SUITE(OptimiseCommandTest)
#include "optimise_command_test.moc"
