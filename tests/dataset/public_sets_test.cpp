#include "core/dataset/public_sets.h"
#include "tests/dataset/reading.h"
#include "tests/support/scripted_server.h"
#include "tests/support/suite.h"

#include <QCryptographicHash>
#include <QFile>

using namespace pal;
using namespace pal::test;

namespace {

const QByteArray published = "{\"input\": \"One?\", \"target\": 1}\n{\"input\": \"Two?\", \"target\": 2}\n";

/// A listed set whose mirror is the server, and whose file is the one above.
PublicSet setOn(const ScriptedServer& server) {
    qputenv("PALWB_HOME", scratchPath(QTest::currentTestFunction()).toUtf8());
    qputenv("PALWB_DATA_MIRROR", server.origin().toUtf8() + '/');
    PublicSet set = findPublicSet("svamp").value();
    set.rows = 2;
    set.sha256 = QCryptographicHash::hash(published, QCryptographicHash::Sha256).toHex();
    return set;
}

} // namespace

class PublicSetsTest : public QObject {
    Q_OBJECT

private slots:
    void findsSetsByName() {
        QCOMPARE(findPublicSet("GSM_Hard")->name, "gsm-hard");
        QCOMPARE(findPublicSet("penguins_in_a_table")->name, "penguins");
        QVERIFY(!findPublicSet("./gsm8k") && !findPublicSet("gsm8k.csv") && !findPublicSet("test"));
    }

    void downloadsOnceWithCredit() {
        ScriptedServer server;
        server.respondWith(
            {Response{.body = published}.withHeader("Content-Length", QByteArray::number(published.size()))});
        const PublicSet set = setOn(server);
        qint64 done = 0;
        const auto path = QCoro::waitFor(fetchPublicSet(set, [&](qint64 bytes, qint64) { done = bytes; }));
        PAL_VERIFY_OK(path);
        QCOMPARE(done, published.size());
        QCOMPARE(linesOf({*path}), QStringList({"One? => 1", "Two? => 2"}));
        QFile credit(*path + ".credit.txt");
        QVERIFY(credit.open(QIODevice::ReadOnly));
        PAL_VERIFY_CONTAINS(credit.readAll(), "Patel et al. 2021, under the MIT licence");

        QCOMPARE(QCoro::waitFor(fetchPublicSet(set)).value(), *path);
        QCOMPARE(server.requests().size(), 1);
        QCOMPARE(server.requests()[0].path, "/reasoning-machines/pal/f81ca2a/datasets/svamp.jsonl");
    }

    void keepsNothingButThePublishedFile() {
        ScriptedServer server;
        PublicSet set = setOn(server);
        const auto errorOn = [&](const Response& response) {
            server.respondWith({response});
            return whyNot(QCoro::waitFor(fetchPublicSet(set)));
        };
        PAL_VERIFY_CONTAINS(errorOn({.status = 404}), "status 404");
        PAL_VERIFY_CONTAINS(errorOn({.body = QByteArray(published).replace('2', '3')}), "not the published file");
        set.sha256.clear();
        PAL_VERIFY_CONTAINS(errorOn({.body = "<html>Sign in</html>"}), "not the published file");
        PAL_VERIFY_CONTAINS(errorOn({.body = published.left(published.indexOf('\n'))}), "not the published file");
        QVERIFY(!QFile::exists(localPath(set)));
    }

    void stops() {
        ScriptedServer server;
        server.respondWith({Response{.body = published}.stallingAfter(10)});
        const PublicSet set = setOn(server);
        std::stop_source stop;
        QVERIFY(!QCoro::waitFor(fetchPublicSet(set, [&](qint64, qint64) { stop.request_stop(); }, stop.get_token())));
        QVERIFY(!QFile::exists(localPath(set)));
    }
};

PAL_SUITE(PublicSetsTest)
#include "public_sets_test.moc"
