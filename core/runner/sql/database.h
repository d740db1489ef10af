#pragma once

#include "core/runner/attached.h"

#include <sqlite3.h>

#include <memory>
#include <set>

namespace pal::runner {

struct Finalizer {
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
};
using Statement = std::unique_ptr<sqlite3_stmt, Finalizer>;

/// A database in memory, with the attached files as tables. It lasts as long as its process.
class Database {
public:
    Database();
    Database(const Database&) = delete;

    /// These pass over a file that is neither CSV nor SQLite, and throw a Failure for one that cannot be read.
    void add(const Attached& file);
    void add(const std::string& name, std::string content);

    /// From here on, statements cannot change those tables or reach other files.
    void protect();
    /// Why the last statement that was not authorised was not.
    [[nodiscard]] const std::string& refusal() const { return m_refusal; }

    [[nodiscard]] sqlite3* handle() const { return m_handle; }
    /// Every table, with its columns.
    [[nodiscard]] std::string describe() const;

private:
    [[nodiscard]] Statement prepare(const std::string& sql) const;
    void run(const Statement& statement) const;
    void addTable(const std::string& name, std::string content);
    void attach(const Attached& file);
    [[nodiscard]] std::string objection(int action, std::string_view first, std::string_view second,
                                        std::string_view schema) const;

    sqlite3* m_handle = nullptr;
    std::set<std::string> m_tables; ///< Those from CSV files, in lower case.
    std::string m_refusal;
};

} // namespace pal::runner
