#include "core/store/database.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QThread>

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace pal {
namespace {

// SQLite's primary result codes.
constexpr int busy = 5;
constexpr int corrupt = 11;
constexpr int notADatabase = 26;

int resultCode(const QSqlError& error) {
    return error.nativeErrorCode().toInt() & 0xff;
}

/// Qt would bind a default-constructed text as NULL.
QVariant emptyForNull(const QVariant& value) {
    if (value.typeId() == QMetaType::QString && value.toString().isNull()) {
        return QString("");
    }
    return value.typeId() == QMetaType::QByteArray && value.toByteArray().isNull() ? QByteArray("") : value;
}

} // namespace

class Connection {
public:
    Connection(const QString& file, std::chrono::milliseconds patience) : path(file) {
        static std::atomic<int> count;
        m_database = QSqlDatabase::addDatabase("QSQLITE", QString("pal-%1").arg(++count));
        m_database.setDatabaseName(path);
        m_database.setConnectOptions(QString("QSQLITE_BUSY_TIMEOUT=%1").arg(patience.count()));
    }
    Q_DISABLE_COPY_MOVE(Connection)
    ~Connection() {
        m_prepared.clear();
        const QString name = std::exchange(m_database, {}).connectionName();
        QSqlDatabase::removeDatabase(name);
    }

    Result<> open() { return m_database.open() ? Result<>() : explain(m_database.lastError()); }

    /// Runs a statement, and hands it to `use` while its rows can be read.
    Result<> execute(const QString& sql, const QVariantList& values = {},
                     const std::function<void(QSqlQuery&)>& use = {}) {
        // Out of the cache while in use, so that `use` can run the same statement.
        auto cached = m_prepared.extract(sql);
        QSqlQuery query = cached ? std::move(cached.mapped()) : QSqlQuery(m_database);
        query.setForwardOnly(true);
        if (!cached && !query.prepare(sql)) {
            return explain(query.lastError());
        }
        for (int index = 0; index < values.size(); ++index) {
            query.bindValue(index, emptyForNull(values[index]));
        }
        if (query.exec() && use) {
            use(query);
        }
        if (query.lastError().isValid()) {
            return explain(query.lastError());
        }
        query.finish();
        constexpr std::size_t mostPrepared = 200;
        if (m_prepared.size() < mostPrepared) {
            m_prepared.emplace(sql, std::move(query));
        }
        return {};
    }

    Error damaged(const QString& detail) {
        damage = Error{QObject::tr("%1 is damaged (%2), and has been left as it is. Put back a copy, or move it away "
                                   "to start afresh.")
                           .arg(path, detail)};
        return *damage;
    }

    const QString path;
    std::optional<Error> damage; ///< Once that is known, nothing more is written.
    int lastCode = 0;

private:
    tl::unexpected<Error> explain(const QSqlError& error) {
        lastCode = resultCode(error);
        if (lastCode == corrupt || lastCode == notADatabase) {
            return tl::unexpected(damaged(error.databaseText()));
        }
        if (lastCode == busy) {
            return failure(QObject::tr("Another program keeps %1 locked.").arg(path));
        }
        const QString cause = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
        return failure(QObject::tr("Cannot use %1: %2.").arg(path, cause));
    }

    QSqlDatabase m_database;
    std::unordered_map<QString, QSqlQuery> m_prepared;
};

namespace {

/// One command may open a file several times, and need check it only once.
class CheckedFiles {
public:
    bool isDue(const QString& path) {
        const std::scoped_lock lock(m_mutex);
        const QFileInfo file(path);
        return file.size() <= Database::checkedBytes && m_sound.value(path) != file.lastModified();
    }
    void note(const QString& path, bool isSound) {
        const std::scoped_lock lock(m_mutex);
        m_sound[path] = isSound ? QFileInfo(path).lastModified() : QDateTime();
    }

private:
    std::mutex m_mutex;
    QHash<QString, QDateTime> m_sound;
} checked;

template <typename Use>
void attempt(Transaction& transaction, Connection& connection, const QString& sql, const QVariantList& values,
             const Use& use) {
    if (!transaction.failed()) {
        connection.execute(sql, values, use).or_else([&](const Error& error) { transaction.fail(error); });
    }
}

/// The file's version, if it is ours and not newer than we know.
int checkedVersion(Transaction& sql, const QString& path, const DatabaseFormat& format) {
    const int id = sql.value("PRAGMA application_id").toInt();
    const int version = sql.value("PRAGMA user_version").toInt();
    const bool isBlank = sql.value("SELECT count(*) FROM sqlite_master").toInt() == 0 && id == 0 && version == 0;
    if (!isBlank && (id != format.applicationId || version < 1)) {
        sql.fail({QObject::tr("%1 holds another program's data, and has been left as it is. Move it away.").arg(path)});
    } else if (version > format.steps.size()) {
        sql.fail({QObject::tr("%1 is from a newer PAL Workbench (format %2; this one reads up to %3), and has been "
                              "left as it is. Use the newer program, or another PALWB_HOME.")
                      .arg(path, QString::number(version), QString::number(format.steps.size()))});
    }
    return version;
}

} // namespace

int Transaction::run(const QString& sql, const QVariantList& values) {
    int changed = 0;
    attempt(*this, m_connection, sql, values, [&](QSqlQuery& query) { changed = query.numRowsAffected(); });
    return changed;
}

qint64 Transaction::insert(const QString& sql, const QVariantList& values) {
    qint64 id = 0;
    attempt(*this, m_connection, sql, values, [&](QSqlQuery& query) { id = query.lastInsertId().toLongLong(); });
    return id;
}

QList<Record> Transaction::select(const QString& sql, const QVariantList& values) {
    QList<Record> records;
    forEach(sql, values, [&](const Record& record) {
        records << record;
        return true;
    });
    return records;
}

QVariant Transaction::value(const QString& sql, const QVariantList& values) {
    QVariant first;
    attempt(*this, m_connection, sql, values, [&](QSqlQuery& query) { first = query.next() ? query.value(0) : first; });
    return first;
}

void Transaction::forEach(const QString& sql, const QVariantList& values,
                          const std::function<bool(const Record&)>& visit) {
    attempt(*this, m_connection, sql, values, [&](QSqlQuery& query) {
        Record record(query.record().count());
        for (bool wanted = true; wanted && !failed() && query.next(); wanted = visit(record)) {
            for (int column = 0; column < record.size(); ++column) {
                record[column] = query.value(column);
            }
        }
    });
}

void Transaction::fail(const Error& error) {
    m_error = m_error.value_or(error);
}

Database::Database(std::unique_ptr<Connection> connection) : m_connection(std::move(connection)) {}
Database::Database(Database&&) noexcept = default;
Database& Database::operator=(Database&&) noexcept = default;
Database::~Database() = default;

Result<Database> Database::open(const QString& path, const DatabaseFormat& format) {
    const QFileInfo file(path);
    if (!QDir().mkpath(file.absolutePath())) {
        return failure(QObject::tr("Cannot make the folder %1.").arg(file.absolutePath()));
    }
    Database database(std::make_unique<Connection>(file.absoluteFilePath(), format.patience));
    return database.m_connection->open().and_then([&] { return database.prepare(format); }).map([&] {
        return std::move(database);
    });
}

Result<> Database::prepare(const DatabaseFormat& format) {
    Connection& connection = *m_connection;
    const Result<int> found = read([&](Transaction& sql) {
        const int version = checkedVersion(sql, connection.path, format);
        if (version < format.steps.size() || checked.isDue(connection.path)) {
            if (sql.value("PRAGMA quick_check(1)") != "ok" && !sql.failed()) {
                sql.fail(connection.damaged(QObject::tr("it fails SQLite's check")));
            }
            checked.note(connection.path, !sql.failed());
        }
        return version;
    });
    if (!found) {
        return tl::unexpected(found.error());
    }

    // When two programs make this switch at once, SQLite turns one away without waiting.
    Result<> ready;
    const QDeadlineTimer deadline(format.patience);
    while (!(ready = connection.execute("PRAGMA journal_mode = WAL")) && connection.lastCode == busy &&
           !deadline.hasExpired()) {
        QThread::msleep(5);
    }
    // With these a killed program loses nothing, and a power cut only the last transactions.
    for (const char* setting : {"synchronous = NORMAL", "foreign_keys = ON", "journal_size_limit = 16000000"}) {
        ready = ready.and_then([&] { return connection.execute(QString("PRAGMA ") + setting); });
    }
    if (!ready || *found == format.steps.size()) {
        return ready;
    }

    return write([&](Transaction& sql) {
        // Read again, since another program may have migrated it meanwhile.
        for (const QStringList& step : format.steps.mid(checkedVersion(sql, connection.path, format))) {
            for (const QString& statement : step) {
                sql.run(statement);
            }
        }
        sql.run(QString("PRAGMA application_id = %1").arg(format.applicationId));
        sql.run(QString("PRAGMA user_version = %1").arg(format.steps.size()));
    });
}

Result<> Database::enclose(const QString& begin, const std::function<void(Transaction&)>& work) {
    if (m_connection->damage && begin != "BEGIN") {
        return tl::unexpected(*m_connection->damage);
    }
    Transaction sql(*m_connection);
    sql.run(begin);
    if (sql.failed()) {
        return tl::unexpected(*sql.m_error);
    }
    work(sql);
    sql.run("COMMIT");
    if (sql.failed()) {
        // This fails, harmlessly, where SQLite has rolled back by itself.
        std::ignore = m_connection->execute("ROLLBACK");
        return tl::unexpected(*sql.m_error);
    }
    return {};
}

DatabaseThread::DatabaseThread(QString path, DatabaseFormat format)
    : m_path(std::move(path)), m_format(std::move(format)) {
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
}

DatabaseThread::~DatabaseThread() {
    m_thread.start([this] { m_database.reset(); });
    m_thread.waitForDone();
}

Result<Database*> DatabaseThread::opened() {
    if (m_database) {
        return &*m_database;
    }
    return Database::open(m_path, m_format).map([this](Database&& open) {
        return &m_database.emplace(std::move(open));
    });
}

} // namespace pal
