#pragma once

#include "core/runner/sql/csv_text.h"

#include <cstdint>
#include <variant>

namespace pal::runner {

using Cell = std::variant<std::monostate, std::int64_t, double, std::string_view>;

/// What all of a column's cells can be read as. Numbers may have groups of thousands, a currency sign or a percent
/// sign, and gaps such as NA among them. Codes with leading zeros, or too long to be exact, stay text.
class ColumnType {
public:
    explicit ColumnType(char delimiter) : m_likesComma(delimiter == ';') {}

    void see(std::string_view cell);
    /// One column with a decimal comma settles those, such as 1.200, that can be read either way.
    void followMarkOf(const ColumnType& other);

    /// INTEGER, REAL or TEXT.
    [[nodiscard]] const char* name() const;
    /// For a cell that it has seen.
    [[nodiscard]] Cell read(std::string_view cell) const;

private:
    /// The column, if this were its decimal mark.
    struct Reading {
        char mark;
        bool fits = true;
        bool hasFraction = false;
    };

    [[nodiscard]] const Reading* chosen() const;

    Reading m_point{'.'};
    Reading m_comma{','};
    bool m_hasNumber = false;
    bool m_likesComma;
    bool m_followsComma = false;
};

std::vector<ColumnType> columnTypesOf(const CsvText& table);
bool isNumber(std::string_view cell);

} // namespace pal::runner
