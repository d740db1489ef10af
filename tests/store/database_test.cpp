#include "core/store/database.h"
#include "core/store/reply_cache.h"
#include "tests/eval/running.h"
#include "tests/model/asking.h"

#include <QDateTime>

#include <thread>

using namespace pal;
using namespace pal::test;

namespace {

const DatabaseFormat first{7, {{"CREATE TABLE notes (text TEXT NOT NULL)"}}};
const DatabaseFormat second{7, {first.steps[0], {"ALTER TABLE notes ADD COLUMN stars INTEGER NOT NULL DEFAULT 3"}}};

Result<> addNotes(const QString& path, const DatabaseFormat& format, int count, const QString& text = "note") {
    return Database::open(path, format).and_then([&](Database&& database) {
        return database.write([&](Transaction& sql) {
            for (int index = 0; index < count; ++index) {
                sql.insert("INSERT INTO notes (text) VALUES (?)", {text});
            }
        });
    });
}

QString valueIn(const QString& path, const DatabaseFormat& format, const QString& query) {
    const auto value = Database::open(path, format).and_then([&](Database&& database) {
        return database.read([&](Transaction& sql) { return sql.value(query).toString(); });
    });
    return value ? *value : value.error().message;
}

/// Numbers its replies, and fails when told to.
struct CountingModel final : Model {
    [[nodiscard]] QString name() const override { return "counting"; }
    [[nodiscard]] QString identity() const override { return who; }
    QCoro::Task<ModelResult> complete(Request request, ReplyListener /*listener*/, std::stop_token /*stop*/) override {
        ++asked;
        if (request.question == "fail") {
            co_return tl::unexpected(ModelError{.message = QString::number(asked)});
        }
        co_return ModelResult(Reply{.text = QString::number(asked) + padding, .usage = Usage{5, 6, 0.25}});
    }

    QString who = "one";
    QString padding;
    int asked = 0;
};

} // namespace

class DatabaseTest : public QObject {
    Q_OBJECT

    QString m_path;

private slots:
    void init() { m_path = useFreshHome() + "/notes.db"; }

    void textStaysText() {
        const QString text = QString("'); DROP TABLE notes; -- ? :x é") + QChar::Null + "end";
        PAL_VERIFY_OK(addNotes(m_path, first, 1, text));
        PAL_VERIFY_OK(addNotes(m_path, first, 1, QString()));
        QCOMPARE(valueIn(m_path, first, "SELECT text FROM notes"), text);
    }

    void aFailureUndoesTheTransaction() {
        auto database = Database::open(m_path, first);
        PAL_VERIFY_OK(database);
        const auto written = database->write([](Transaction& sql) {
            sql.run("INSERT INTO notes VALUES ('kept?')");
            sql.run("INSERT INTO notes VALUES (NULL)");
        });
        PAL_VERIFY_CONTAINS(errorOf(written), "NOT NULL");
        QCOMPARE(database->read([](Transaction& sql) { return sql.select("SELECT * FROM notes").size(); }), 0);
    }

    void migratesWhollyOrNotAtAll() {
        PAL_VERIFY_OK(addNotes(m_path, first, 2));
        DatabaseFormat broken = second;
        broken.steps[1] << "nonsense";
        QVERIFY(!Database::open(m_path, broken));
        QCOMPARE(valueIn(m_path, first, "PRAGMA user_version"), "1");
        QCOMPARE(valueIn(m_path, second, "SELECT sum(stars) FROM notes"), "6");
        QCOMPARE(valueIn(m_path, second, "PRAGMA user_version"), "2");
    }

    void refusesWithoutHarm_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("newer") << "newer";
        QTest::newRow("foreign") << "another program";
        for (const char* damage : {"text", "cut", "overwritten"}) {
            QTest::newRow(damage) << "damaged";
        }
    }
    void refusesWithoutHarm() {
        QFETCH(QString, words);
        const QString kind = QTest::currentDataTag();
        PAL_VERIFY_OK(
            addNotes(m_path, kind == "newer" ? second : DatabaseFormat{kind == "foreign" ? 8 : 7, first.steps}, 5000));
        QByteArray bytes = kind == "text" ? QByteArray("Dear diary. ").repeated(100) : contentOf(m_path);
        if (kind == "cut") {
            bytes.truncate(bytes.size() / 2);
        } else if (kind == "overwritten") {
            bytes.replace(5 * 4096, 4096, QByteArray(4096, 'x'));
        }
        const QString path = scratchFile(kind + ".db", bytes);
        PAL_VERIFY_CONTAINS(errorOf(addNotes(path, first, 1)), words);
        QCOMPARE(contentOf(path), bytes);
    }

    void manyCanCreateAndWriteAtOnce() {
        std::vector<std::jthread> writers;
        for (int index = 0; index < 8; ++index) {
            writers.emplace_back([this] { std::ignore = addNotes(m_path, second, 50); });
        }
        writers.clear();
        QCOMPARE(valueIn(m_path, second, "SELECT count(*) FROM notes"), "400");
    }

    void cacheIsKeyedByModelRequestAndSample() {
        const auto model = std::make_shared<CountingModel>();
        const auto cached = withReplyCache(model, CacheUse::Reuse);
        QVERIFY(!Asking(*cached).result()->cached);
        Asking again(*cached);
        const Reply reply = *again.result();
        QVERIFY(reply.cached);
        QCOMPARE(reply.usage->dollars, 0.25);
        QCOMPARE(again.texts, {"1"});

        Request request = requestFor("How many?");
        request.sample = 1;
        QCOMPARE(textOf(Asking(*cached, request).result()), "2");
        request.sampling.temperature = 1;
        QCOMPARE(textOf(Asking(*cached, request).result()), "3");
        QCOMPARE(textOf(Asking(*cached, requestFor("How few?")).result()), "4");
        model->who = "two";
        QCOMPARE(textOf(Asking(*cached).result()), "5");
        model->who.clear();
        QCOMPARE(textOf(Asking(*cached).result()), "6");
        QCOMPARE(textOf(Asking(*cached).result()), "7");
    }

    void askingAgainReplacesTheReplyAndFailuresAreNotKept() {
        const auto model = std::make_shared<CountingModel>();
        const auto cached = withReplyCache(model, CacheUse::Reuse);
        QCOMPARE(textOf(Asking(*cached).result()), "1");
        QCOMPARE(textOf(Asking(*withReplyCache(model, CacheUse::AskAgain)).result()), "2");
        QCOMPARE(textOf(Asking(*cached).result()), "2");
        QCOMPARE(textOf(Asking(*withRepliesSince(model, QDateTime::currentMSecsSinceEpoch() + 1)).result()), "3");
        QCOMPARE(textOf(Asking(*cached, requestFor("fail")).result()), "error: 4");
        QCOMPARE(textOf(Asking(*cached, requestFor("fail")).result()), "error: 5");
    }

    void aFullCacheDropsItsOldest() {
        const auto model = std::make_shared<CountingModel>();
        model->padding = QString(10'000, ' ');
        const auto cached = withRepliesSince(model, 0, 100'000);
        for (int index = 0; index < 30; ++index) {
            QVERIFY(Asking(*cached, requestFor(QString::number(index))).result());
        }
        QVERIFY(Asking(*cached, requestFor("29")).result()->cached);
        QVERIFY(!Asking(*cached, requestFor("0")).result()->cached);
    }

    void anUnusableCacheFailsNoRequest() {
        qputenv("PALWB_HOME", scratchFile("not-a-folder", "").toUtf8());
        const auto cached = withReplyCache(std::make_shared<CountingModel>(), CacheUse::Reuse);
        QCOMPARE(textOf(Asking(*cached).result()), "1");
        QCOMPARE(textOf(Asking(*cached).result()), "2");
    }
};

PAL_SUITE(DatabaseTest)
#include "database_test.moc"
