#pragma once

#include "core/protocol/job.h"

#include <sqlite3.h>

namespace pal::runner {

/// The rows of one statement. It keeps only as many as an answer can hold, and counts the rest.
class ResultTable {
public:
    explicit ResultTable(sqlite3_stmt* statement);

    /// Takes the row that the statement has just given.
    void add(sqlite3_stmt* statement);

    /// Such as "3 rows × 2 columns", or the only cell.
    [[nodiscard]] std::string summary() const;
    /// Its first rows, with their columns lined up.
    [[nodiscard]] std::string text() const;
    /// The only cell, or else all as CSV, with the first rows as a table to show. An error if it is empty or too large.
    [[nodiscard]] Report report() const;

private:
    struct Shown {
        std::string text;
        bool isNumber = false;
    };

    [[nodiscard]] bool isOneCell() const { return m_rows == 1 && m_head.front().size() == 1; }

    std::vector<std::vector<Shown>> m_head; ///< The names, and the first rows.
    std::optional<std::string> m_firstCell;
    std::string m_csv;
    std::size_t m_artifactBytes = 0;
    std::size_t m_rows = 0;
};

} // namespace pal::runner
