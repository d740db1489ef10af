#pragma once

#include "core/base/background.h"
#include "core/base/result.h"

#include <QStringList>
#include <QVariantList>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

namespace pal {

struct DatabaseFormat {
    int applicationId = 0; ///< Tells our files from each other, and from anyone else's.
    /// The statements that make each version from the one before. Once released, a step never changes.
    QList<QStringList> steps;
    std::chrono::milliseconds patience = std::chrono::seconds(60); ///< How long to wait for another writer.
};

/// A result row's values, by column.
using Record = QVariantList;

class Connection;

/// Statements that stand or fall together, with `?` for each value. After the first failure the rest do nothing and
/// give nothing, and the whole ends with that error, so callers check once.
class Transaction {
public:
    /// Returns how many rows it changed.
    int run(const QString& sql, const QVariantList& values = {});
    /// Returns the new row's id.
    qint64 insert(const QString& sql, const QVariantList& values);
    QList<Record> select(const QString& sql, const QVariantList& values = {});
    /// The first column of the first row; null if there is none.
    QVariant value(const QString& sql, const QVariantList& values = {});
    /// For more rows than should be in memory. `visit` may run other statements, and returns false to end early.
    void forEach(const QString& sql, const QVariantList& values, const std::function<bool(const Record&)>& visit);

    /// Ends the transaction with an error of the caller's own.
    void fail(const Error& error);
    [[nodiscard]] bool failed() const { return m_error.has_value(); }

private:
    friend class Database;
    explicit Transaction(Connection& connection) : m_connection(connection) {}

    Connection& m_connection;
    std::optional<Error> m_error;
};

/// A connection to an SQLite file that other threads and processes may be using too. It belongs to the thread that
/// opened it, and its calls wait for the disk: the window uses a DatabaseThread.
class Database {
public:
    /// Up to this size a file is checked whole on opening. In a larger one, damage is found when it is read.
    static constexpr qint64 checkedBytes = 32 << 20;

    /// Creates or migrates the file. One that is newer, foreign or damaged is refused, and left as it is.
    static Result<Database> open(const QString& path, const DatabaseFormat& format);

    Database(Database&&) noexcept;
    Database& operator=(Database&&) noexcept;
    ~Database();

    /// Calls `work(Transaction&)` on one unchanging view of the file, and gives what that returns, or the first error.
    template <typename Work>
    auto read(const Work& work) {
        return transact("BEGIN", work);
    }
    /// The same, as the only writer. On an error nothing is kept.
    template <typename Work>
    auto write(const Work& work) {
        return transact("BEGIN IMMEDIATE", work);
    }

private:
    explicit Database(std::unique_ptr<Connection> connection);
    Result<> prepare(const DatabaseFormat& format);
    Result<> enclose(const QString& begin, const std::function<void(Transaction&)>& work);

    template <typename Work, typename Value = std::invoke_result_t<Work, Transaction&>>
    Result<Value> transact(const char* begin, const Work& work) {
        if constexpr (std::is_void_v<Value>) {
            return enclose(begin, work);
        } else {
            std::optional<Value> value;
            return enclose(begin, [&](Transaction& sql) { value = work(sql); }).map([&] { return std::move(*value); });
        }
    }

    std::unique_ptr<Connection> m_connection;
};

/// A database on a thread of its own, opened when first needed. Work is done in the order it was given, whether or not
/// its task is awaited, so it captures by value. Destruction waits for all of it, and must precede the application's.
class DatabaseThread {
public:
    DatabaseThread(QString path, DatabaseFormat format);
    ~DatabaseThread();

    /// As Database::read and write: each gives a QCoro::Task of a Result.
    template <typename Work>
    auto read(Work work) {
        return use([work = std::move(work)](Database& database) { return database.read(work); });
    }
    template <typename Work>
    auto write(Work work) {
        return use([work = std::move(work)](Database& database) { return database.write(work); });
    }

    /// For several transactions in a row: `work(Database&)` returns a Result.
    template <typename Work>
    auto use(Work work) {
        return inBackground(
            [this, work = std::move(work)] { return opened().and_then([&](Database* open) { return work(*open); }); },
            &m_thread);
    }

    [[nodiscard]] const QString& path() const { return m_path; }

private:
    Result<Database*> opened();

    QString m_path;
    DatabaseFormat m_format;
    std::optional<Database> m_database;
    QThreadPool m_thread;
};

} // namespace pal
