#include "core/runner/sql/result_table.h"

#include "core/trace/repr.h"

#include <algorithm>
#include <new>

namespace pal::runner {
namespace {

constexpr std::size_t printedRows = 20;
constexpr std::size_t artifactRows = 1000;
constexpr std::size_t artifactBytes = 512 << 10;

std::optional<std::string> cellAt(sqlite3_stmt* statement, int column) {
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL) {
        return std::nullopt;
    }
    const auto* start = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
    if (start == nullptr && sqlite3_errcode(sqlite3_db_handle(statement)) == SQLITE_NOMEM) {
        throw std::bad_alloc();
    }
    const std::string_view bytes(start, static_cast<std::size_t>(sqlite3_column_bytes(statement, column)));
    if (type != SQLITE_BLOB) {
        return std::string(bytes);
    }
    std::string spelled = "x'";
    for (const unsigned char byte : bytes.substr(0, maxAnswerBytes)) {
        constexpr std::string_view digits = "0123456789abcdef";
        spelled += {digits[byte >> 4], digits[byte & 15]};
    }
    return spelled + '\'';
}

void appendCsv(std::string& csv, int column, std::string_view cell, bool isAlone) {
    csv += column == 0 ? "" : ",";
    // An empty line would be no row at all.
    if (cell.find_first_of(",\"\r\n") == std::string_view::npos && !(isAlone && cell.empty())) {
        csv += cell;
        return;
    }
    csv += '"';
    for (const char letter : cell) {
        csv.append(letter == '"' ? 2 : 1, letter);
    }
    csv += '"';
}

std::string onOneLine(std::string_view cell) {
    constexpr std::size_t room = 60;
    const auto [kept, leftOut] = trace::cutText(cell, room);
    std::string line(kept);
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    return leftOut == 0 ? line : line + "…";
}

std::size_t widthOf(std::string_view text) {
    return trace::cutText(text, 0).leftOut;
}

std::string counted(std::size_t count, const std::string& noun) {
    return trace::withSeparators(count) + ' ' + noun + (count == 1 ? "" : "s");
}

} // namespace

ResultTable::ResultTable(sqlite3_stmt* statement) : m_head(1) {
    const int columns = sqlite3_column_count(statement);
    for (int column = 0; column < columns; ++column) {
        const char* name = sqlite3_column_name(statement, column);
        if (name == nullptr) {
            throw std::bad_alloc();
        }
        m_head[0].push_back({onOneLine(name)});
        appendCsv(m_csv, column, name, columns == 1);
    }
}

void ResultTable::add(sqlite3_stmt* statement) {
    const bool isPrinted = ++m_rows <= printedRows;
    if (!isPrinted && m_csv.size() > maxAnswerBytes) {
        return;
    }
    m_head.resize(m_head.size() + (isPrinted ? 1 : 0));
    m_csv += '\n';
    const int columns = sqlite3_column_count(statement);
    for (int column = 0; column < columns; ++column) {
        const bool isNumber = sqlite3_column_type(statement, column) <= SQLITE_FLOAT;
        const std::optional<std::string> cell = cellAt(statement, column);
        appendCsv(m_csv, column, cell ? std::string_view(*cell) : "", columns == 1);
        if (isPrinted) {
            m_head.back().push_back({cell ? onOneLine(*cell) : "NULL", isNumber});
            m_head[0][column].isNumber = m_head[0][column].isNumber || isNumber;
        }
        if (m_rows == 1 && columns == 1) {
            m_firstCell = cell;
        }
    }
    m_artifactBytes = m_rows <= artifactRows && m_csv.size() < artifactBytes ? m_csv.size() : m_artifactBytes;
}

std::string ResultTable::summary() const {
    return isOneCell() ? m_head[1][0].text : counted(m_rows, "row") + " × " + counted(m_head[0].size(), "column");
}

std::string ResultTable::text() const {
    std::vector<std::size_t> widths(m_head[0].size());
    for (const auto& row : m_head) {
        std::ranges::transform(widths, row, widths.begin(), [](std::size_t width, const Shown& cell) {
            return std::max(width, widthOf(cell.text));
        });
    }
    std::string text;
    for (const auto& row : m_head) {
        std::string line;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const std::string padding(widths[column] - widthOf(row[column].text), ' ');
            line += (m_head[0][column].isNumber ? padding + row[column].text : row[column].text + padding) + "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
        for (std::size_t column = 0; &row == m_head.data() && column < widths.size(); ++column) {
            text += std::string(widths[column], '-') + (column + 1 < widths.size() ? "  " : "\n");
        }
    }
    const std::string rest = m_rows > printedRows ? "… " + counted(m_rows - printedRows, "more row") + '\n' : "";
    return text + (m_rows == 0 ? "(no rows)\n" : rest);
}

Report ResultTable::report() const {
    if (m_rows == 0 || (isOneCell() && !m_firstCell)) {
        const std::string gave = m_rows == 0 ? "no rows" : "only NULL";
        return {.outcome = Outcome::NoAnswer,
                .error = ProgramError{"NoAnswer",
                                      "The last query gave " + gave +
                                          ". Check its conditions, and the spelling and case of the values in them."}};
    }
    if (m_csv.size() > maxAnswerBytes) {
        return {.outcome = Outcome::Memory,
                .error =
                    ProgramError{"AnswerLimit", "The result is longer than " + std::to_string(maxAnswerBytes >> 20) +
                                                    " MB. Add a LIMIT, or sum it up."}};
    }
    Report report{.answer = isOneCell() ? m_firstCell : m_csv, .answerSource = "query"};
    if (!isOneCell() && m_artifactBytes > 0) {
        const bool isWhole = m_artifactBytes == m_csv.size();
        report.artifacts.push_back({Artifact::Kind::Table,
                                    isWhole ? "result" : "the first of " + counted(m_rows, "row"),
                                    m_csv.substr(0, m_artifactBytes) + '\n'});
    }
    return report;
}

} // namespace pal::runner
