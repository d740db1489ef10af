#include "core/model/model_download.h"
#include "tests/model/asking.h"
#include "tests/support/scripted_server.h"
#include "tests/support/suite.h"

#include <QCryptographicHash>
#include <QDir>

using namespace pal;
using namespace pal::test;
using namespace std::chrono_literals;

namespace {

const QByteArray content = "GGUF" + QByteArray("0123456789abcdefg").repeated(20'000);
const QByteArray checksum = QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();

QString path() {
    return localPath(defaultLocalModel());
}

Response requestedPart(const ReceivedRequest& request) {
    const qsizetype from = request.headers["range"].mid(qstrlen("bytes=")).split('-').first().toInt();
    return Response{from > 0 ? 206 : 200, {}, content.mid(from)}.withHeader("Content-Length",
                                                                            QByteArray::number(content.size() - from));
}

/// Like huggingface.co, which describes a file and redirects to the store that holds it.
struct Hub {
    Hub() {
        qputenv("HF_ENDPOINT", front.origin().toUtf8() + '/');
        front.respondWith({redirect});
        store.respondBy(requestedPart);
    }

    ScriptedServer front;
    ScriptedServer store;
    Response redirect{302,
                      {{"Location", store.origin().toUtf8() + "/blob"},
                       {"X-Linked-Etag", '"' + checksum + '"'},
                       {"X-Linked-Size", QByteArray::number(content.size())}}};
};

struct Downloading {
    explicit Downloading(std::chrono::milliseconds silenceLimit = 1min) {
        const auto note = [this](qint64 bytes, qint64 totalBytes) {
            done = bytes;
            total = totalBytes;
        };
        task = download(defaultLocalModel(), note, stop.get_token(), silenceLimit);
    }

    Result<> result() { return QCoro::waitFor(task); }

    qint64 done = 0;
    qint64 total = 0;
    std::stop_source stop;
    QCoro::Task<Result<>> task;
};

QByteArray stored() {
    QFile file(path());
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

class ModelDownloadTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() {
        QFileInfo(path()).dir().removeRecursively();
        qunsetenv("HF_TOKEN");
    }

    void fetchesTheFileAndShowsTheTokenToTheHubAlone() {
        qputenv("HF_TOKEN", "hf_secret");
        const Hub hub;
        Downloading downloading;
        PAL_VERIFY_OK(downloading.result());
        QCOMPARE(stored(), content);
        QCOMPARE(downloading.done, content.size());
        QCOMPARE(downloading.total, content.size());
        QVERIFY(!missingDownload({}));
        QCOMPARE(QFileInfo(path()).dir().entryList(QDir::Files), QStringList{defaultLocalModel().file});
        QCOMPARE(hub.front.requests().first().path,
                 '/' + defaultLocalModel().repository + "/resolve/main/" + defaultLocalModel().file);
        QCOMPARE(hub.front.requests().last().headers["authorization"], "Bearer hf_secret");
        QVERIFY(!hub.store.requests().last().headers.contains("authorization"));
    }

    void goesOnAfterBeingStopped() {
        Hub hub;
        hub.store.respondWith({requestedPart({}).stallingAfter(1000)});
        Downloading first;
        QTRY_COMPARE(first.done, 1000);
        PAL_VERIFY_CONTAINS(errorOf(Downloading().result()), "Another window or command");
        first.stop.request_stop();
        PAL_VERIFY_CONTAINS(errorOf(first.result()), "was stopped");
        QVERIFY(missingDownload({}));

        hub.store.respondBy(requestedPart);
        PAL_VERIFY_OK(Downloading().result());
        QCOMPARE(hub.store.requests().last().headers["range"], "bytes=1000-");
        QCOMPARE(stored(), content);
    }

    void takesUpBrokenConnections() {
        Hub hub;
        hub.store.respondBy([](const ReceivedRequest& request) {
            Response response = requestedPart(request);
            response.body.truncate(100'000);
            return response;
        });
        PAL_VERIFY_OK(Downloading().result());
        QCOMPARE(stored(), content);
    }

    void startsOverIfTheStoreIgnoresTheRange() {
        Hub hub;
        hub.store.respondWith({{.body = content.first(1000)}, {.body = content}});
        PAL_VERIFY_OK(Downloading().result());
        QCOMPARE(stored(), content);
    }

    void throwsAwayADamagedFile() {
        Hub hub;
        hub.store.respondWith({{.body = content.toUpper()}, {.body = content}});
        PAL_VERIFY_CONTAINS(errorOf(Downloading().result()), "wrong checksum");
        QVERIFY(missingDownload({}));
        PAL_VERIFY_OK(Downloading().result());
    }

    void leavesAStalledConnection() {
        Hub hub;
        hub.store.respondWith({requestedPart({}).stallingAfter(1000)});
        PAL_VERIFY_CONTAINS(errorOf(Downloading(200ms).result()), "stopped sending");
    }

    void pointsToALocalFile_data() {
        QTest::addColumn<Response>("response");
        QTest::addColumn<QString>("cause");
        QTest::newRow("forbidden") << Response{403} << "error 403";
        QTest::newRow("missing") << Response{404} << "error 404";
        QTest::newRow("sign-in page") << Response{}.withHeader("Content-Length", "900") << "no size and checksum";
        QTest::newRow("circle") << Response{302}.withHeader("Location", "/again") << "circles";
    }

    void pointsToALocalFile() {
        QFETCH(Response, response);
        QFETCH(QString, cause);
        Hub hub;
        hub.front.respondWith({response});
        const QString message = errorOf(Downloading().result());
        PAL_VERIFY_CONTAINS(message, cause);
        PAL_VERIFY_CONTAINS(message, "local:FILE.gguf");
    }

    void startsNothingThatCannotFit() {
        Hub hub;
        hub.front.respondWith({hub.redirect.withHeader("X-Linked-Size", QByteArray::number(1LL << 60))});
        PAL_VERIFY_CONTAINS(errorOf(Downloading().result()), "is free");
        QVERIFY(hub.store.requests().isEmpty());
    }

    void reportsADiskThatFillsUp() {
        const Hub hub;
        QVERIFY(QDir().mkpath(QFileInfo(path()).path()));
        QVERIFY(QFile::link("/dev/full", path() + ".part"));
        PAL_VERIFY_CONTAINS(errorOf(Downloading().result()), "Make room");
        QVERIFY(missingDownload({}));
    }
};

PAL_SUITE(ModelDownloadTest)
#include "model_download_test.moc"
