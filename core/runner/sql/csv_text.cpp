#include "core/runner/sql/csv_text.h"

#include "core/runner/sql/cell_types.h"

#include <csv.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <utility>

namespace pal::runner {
namespace {

using Row = CsvText::Row;

constexpr std::size_t maxColumns = 2000;

/// Nothing if the bytes are not in that encoding. A character that is cut off at their end is left out.
std::optional<std::string> decoded(std::string_view bytes, const char* encoding) {
    const iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    std::string text;
    std::string piece(1 << 16, '\0');
    char* in = const_cast<char*>(bytes.data());
    int error = E2BIG;
    for (std::size_t left = bytes.size(); error == E2BIG;) {
        char* out = piece.data();
        std::size_t room = piece.size();
        error = iconv(converter, &in, &left, &out, &room) == static_cast<std::size_t>(-1) ? errno : 0;
        text.append(piece.data(), out);
    }
    iconv_close(converter);
    return error == EILSEQ ? std::nullopt : std::optional(std::move(text));
}

std::string inUtf8(std::string bytes) {
    if (std::ranges::any_of(bytes, [](char byte) { return (byte & 0x80) != 0; })) {
        const bool isWide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
        auto text = decoded(bytes, isWide ? "UTF-16" : "UTF-8");
        text = text || isWide ? std::move(text) : decoded(bytes, "WINDOWS-1252");
        bytes = text ? std::move(*text) : std::string(1, '\0');
    }
    if (bytes.find('\0') != std::string::npos) {
        throw std::runtime_error("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV in UTF-8.");
    }
    return bytes.starts_with("\xEF\xBB\xBF") ? std::move(bytes.erase(0, 3)) : std::move(bytes);
}

std::size_t filledCells(Row row) {
    return row.size() - static_cast<std::size_t>(std::ranges::count(row, std::string_view()));
}

/// Gives the rows that hold anything. Their cells are used again, which spares a large file millions of allocations.
class RowReader {
public:
    RowReader(char delimiter, std::function<void(Row)> visit) : m_visit(std::move(visit)) {
        csv_init(&m_parser, 0);
        csv_set_delim(&m_parser, delimiter);
        csv_set_blk_size(&m_parser, 1 << 16);
        csv_set_space_func(&m_parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
    }
    RowReader(const RowReader&) = delete;
    ~RowReader() { csv_free(&m_parser); }

    /// Returns false if the text ends inside quotation marks.
    bool read(std::string_view text) {
        csv_parse(&m_parser, text.data(), text.size(), addCell, endRow, this);
        // Stray marks are forgiven on the way, as in 5" for inches, but not one that swallows the rest.
        csv_set_opts(&m_parser, CSV_STRICT | CSV_STRICT_FINI);
        const bool isWhole = csv_fini(&m_parser, addCell, endRow, this) == 0;
        if (m_thrown) {
            std::rethrow_exception(m_thrown);
        }
        return isWhole;
    }

private:
    /// No exception may pass through libcsv.
    template <typename Act>
    static void guarded(void* reader, const Act& act) {
        auto& self = *static_cast<RowReader*>(reader);
        try {
            if (!self.m_thrown) {
                act(self);
            }
        } catch (...) {
            self.m_thrown = std::current_exception();
        }
    }

    static void addCell(void* text, std::size_t size, void* reader) {
        guarded(reader, [&](RowReader& self) {
            if (self.m_used <= maxColumns) {
                self.m_cells.resize(std::max(self.m_cells.size(), self.m_used + 1));
                self.m_cells[self.m_used++].assign(static_cast<const char*>(text), size);
            }
        });
    }

    static void endRow(int /*terminator*/, void* reader) {
        guarded(reader, [](RowReader& self) {
            if (const Row row(self.m_cells.data(), std::exchange(self.m_used, 0)); filledCells(row) > 0) {
                self.m_visit(row);
            }
        });
    }

    csv_parser m_parser{};
    std::function<void(Row)> m_visit;
    std::vector<std::string> m_cells;
    std::size_t m_used = 0;
    std::exception_ptr m_thrown;
};

/// The first rows, as one delimiter parts them.
struct Head {
    Head(std::string_view text, char delimiter) {
        constexpr std::size_t mostBytes = 256 << 10;
        constexpr std::size_t mostRows = 50;
        std::map<std::size_t, std::size_t> rowsOfWidth;
        RowReader(delimiter, [&](Row row) {
            if (rows.size() < mostRows) {
                rows.emplace_back(row.begin(), row.end());
                const std::size_t alike = ++rowsOfWidth[row.size()];
                width = std::pair(alike, row.size()) > std::pair(rowsOfWidth[width], width) ? row.size() : width;
            }
        }).read(text.substr(0, mostBytes));
        evenRows = width > 1 ? rowsOfWidth[width] : 0;
    }

    std::vector<std::vector<std::string>> rows;
    std::size_t width = 0;    ///< The commonest.
    std::size_t evenRows = 0; ///< Those of that width, if it is more than one cell.
};

} // namespace

CsvText::CsvText(std::string bytes, bool isStart) : m_text(inUtf8(std::move(bytes))), m_isStart(isStart) {
    if (isStart) {
        m_text.resize(m_text.find_last_of("\r\n") + 1);
    }
    // Excel reads this line, so some programs write it.
    if (constexpr std::string_view hint = "sep=";
        m_text.starts_with(hint) && m_text.find_first_of("\r\n") == hint.size() + 1) {
        m_delimiter = m_text[hint.size()];
        m_text.erase(0, hint.size() + 1);
    } else {
        // The comma is the last to win a tie, since the others' cells hold decimal commas.
        std::size_t best = 0;
        m_delimiter = ',';
        for (const char delimiter : {'\t', ';', '|', ','}) {
            if (const std::size_t evenRows = Head(m_text, delimiter).evenRows; evenRows > best) {
                best = evenRows;
                m_delimiter = delimiter;
            }
        }
    }
    findLayout();
}

void CsvText::findLayout() {
    const Head head(m_text, m_delimiter);
    if (head.rows.empty()) {
        throw std::runtime_error("it holds no rows.");
    }
    // One cell is a title, unless it heads a column beside an unnamed index.
    const auto isHeader = [&](Row row) {
        return filledCells(row) > 1 || (head.width <= 2 && row.size() >= head.width);
    };
    const auto found = std::ranges::find_if(head.rows, isHeader);
    const auto header = found == head.rows.end() ? head.rows.begin() : found;
    const bool hasNames = !std::ranges::all_of(*header, isNumber);
    m_rowsAbove = static_cast<std::size_t>(header - head.rows.begin()) + (hasNames ? 1 : 0);
    if (header->size() > maxColumns) {
        throw std::runtime_error("it has more than " + std::to_string(maxColumns) + " columns.");
    }
    std::set<std::string> taken;
    for (const std::string& cell : *header) {
        const std::string place = std::to_string(m_columns.size() + 1);
        std::string name = hasNames && !cell.empty() ? cell : "column" + place;
        while (!taken.insert(inLowerCase(name)).second) {
            name += '_' + place;
        }
        m_columns.push_back(name);
    }
}

void CsvText::forEachRow(const std::function<void(Row)>& visit) const {
    const std::size_t width = m_columns.size();
    std::size_t number = 0;
    std::vector<std::string> padded;
    RowReader reader(m_delimiter, [&](Row row) {
        if (++number <= m_rowsAbove) {
            return;
        }
        if (row.size() < width) {
            padded.assign(row.begin(), row.end());
            padded.resize(width);
            row = padded;
        } else if (filledCells(row.subspan(width)) > 0) {
            throw std::runtime_error("row " + std::to_string(number) + " has " + std::to_string(row.size()) +
                                     " cells, but there are " + std::to_string(width) +
                                     " columns. Put quotation marks around a cell that holds the delimiter.");
        }
        visit(row.first(width));
    });
    if (!reader.read(m_text) && !m_isStart) {
        throw std::runtime_error("in row " + std::to_string(number + 1) +
                                 ", a quotation mark opens a cell, and none closes it.");
    }
}

std::string inLowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
    });
    return lower;
}

bool isCsvName(std::string_view name) {
    const std::string lower = inLowerCase(name);
    return lower.ends_with(".csv") || lower.ends_with(".tsv");
}

std::string tableNameOf(std::string_view name) {
    return std::string(name.substr(0, name.rfind('.')));
}

} // namespace pal::runner
