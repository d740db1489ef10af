#include "core/runner/sql/cell_types.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace pal::runner {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isGap(std::string_view cell) {
    static constexpr auto gaps =
        std::to_array<std::string_view>({"na", "n/a", "#n/a", "nan", "null", "none", "-", "?"});
    return cell.empty() || (cell.size() <= 4 && !isDigit(cell[0]) && std::ranges::count(gaps, inLowerCase(cell)) != 0);
}

std::string_view withoutUnit(std::string_view text) {
    if (!text.empty() && isDigit(text.front()) && isDigit(text.back())) {
        return text;
    }
    for (const std::string_view unit : {"$", "€", "£", "¥", "%", " ", "\u00a0"}) {
        text.remove_prefix(text.starts_with(unit) ? unit.size() : 0);
        text.remove_suffix(text.ends_with(unit) ? unit.size() : 0);
    }
    return text;
}

/// A number as from_chars reads it, without its groups.
class Spelling {
public:
    /// The whole part, which may be in groups of three. Returns false if it cannot be a quantity's.
    bool takeWhole(std::string_view& text, char groupMark) {
        const std::size_t first = takeDigits(text);
        const bool mayGroup = first >= 1 && first <= 3 && m_letters[0] != '0';
        while (mayGroup && text.starts_with(groupMark)) {
            text.remove_prefix(1);
            if (takeDigits(text) != 3) {
                return false;
            }
        }
        return m_size <= 1 || m_letters[0] != '0';
    }

    /// Returns false if there is too much.
    bool add(std::string_view text) {
        const std::size_t copied = text.copy(m_letters.data() + m_size, m_letters.size() - m_size);
        m_size += copied;
        return copied == text.size();
    }

    template <typename Number>
    [[nodiscard]] Cell as(int sign) const {
        Number number{};
        const auto [end, error] = std::from_chars(m_letters.data(), m_letters.data() + m_size, number);
        return error == std::errc() && end == m_letters.data() + m_size ? Cell(sign * number) : Cell();
    }

private:
    std::size_t takeDigits(std::string_view& text) {
        const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
        add(text.substr(0, count));
        text.remove_prefix(count);
        return count;
    }

    std::array<char, 48> m_letters{};
    std::size_t m_size = 0;
};

/// Nothing if it is no number with that decimal mark.
Cell numberIn(std::string_view cell, char mark) {
    cell = withoutUnit(cell);
    const int sign = cell.starts_with('-') ? -1 : 1;
    cell = withoutUnit(cell.substr(sign < 0 ? 1 : 0));
    Spelling spelling;
    if (cell.empty() || !(isDigit(cell[0]) || cell[0] == mark) || !spelling.takeWhole(cell, mark == '.' ? ',' : '.')) {
        return {};
    }
    if (cell.empty()) {
        return spelling.as<std::int64_t>(sign);
    }
    // Without a mark, only a signed exponent makes a number: 12E3 is as likely a code.
    const bool hasMark = cell[0] == mark;
    const bool fits = hasMark ? spelling.add(".") && spelling.add(cell.substr(1))
                              : cell.find_first_of("+-") == 1 && spelling.add(cell);
    return fits ? spelling.as<double>(sign) : Cell();
}

} // namespace

void ColumnType::see(std::string_view cell) {
    if ((!m_point.fits && !m_comma.fits) || isGap(cell)) {
        return;
    }
    m_hasNumber = true;
    for (Reading* reading : {&m_point, &m_comma}) {
        const Cell number = reading->fits ? numberIn(cell, reading->mark) : Cell();
        reading->fits = !std::holds_alternative<std::monostate>(number);
        reading->hasFraction = reading->hasFraction || std::holds_alternative<double>(number);
    }
}

void ColumnType::followMarkOf(const ColumnType& other) {
    m_followsComma = m_followsComma || (other.m_comma.fits && other.m_comma.hasFraction && !other.m_point.fits);
}

const ColumnType::Reading* ColumnType::chosen() const {
    // Where both fit, as 1,250 does, the comma is a decimal one only in a file that avoids commas.
    const bool byComma = m_comma.fits && (!m_point.fits || m_followsComma || (m_likesComma && m_comma.hasFraction));
    return !m_hasNumber ? nullptr : byComma ? &m_comma : m_point.fits ? &m_point : nullptr;
}

const char* ColumnType::name() const {
    return chosen() == nullptr ? "TEXT" : chosen()->hasFraction ? "REAL" : "INTEGER";
}

Cell ColumnType::read(std::string_view cell) const {
    const Reading* reading = chosen();
    return reading != nullptr ? numberIn(cell, reading->mark) : cell.empty() ? Cell() : Cell(cell);
}

std::vector<ColumnType> columnTypesOf(const CsvText& table) {
    std::vector<ColumnType> types(table.columns().size(), ColumnType(table.delimiter()));
    table.forEachRow([&](CsvText::Row row) {
        for (std::size_t at = 0; at < row.size(); ++at) {
            types[at].see(row[at]);
        }
    });
    for (ColumnType& type : types) {
        for (const ColumnType& other : types) {
            type.followMarkOf(other);
        }
    }
    return types;
}

bool isNumber(std::string_view cell) {
    return numberIn(cell, '.').index() != 0 || numberIn(cell, ',').index() != 0;
}

} // namespace pal::runner
