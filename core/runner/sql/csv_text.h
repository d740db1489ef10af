#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace pal::runner {

/// A table's text as people save it: in UTF-8, UTF-16 or Windows-1252, parted by commas, semicolons, tabs or bars, and
/// perhaps with a title above its header, or with no header. What cannot be read throws std::runtime_error.
class CsvText {
public:
    /// Of a file's mere start, the last line is left out.
    explicit CsvText(std::string bytes, bool isStart = false);

    using Row = std::span<const std::string>;

    [[nodiscard]] char delimiter() const { return m_delimiter; }
    /// Each has a name of its own.
    [[nodiscard]] const std::vector<std::string>& columns() const { return m_columns; }
    /// Each row has a cell for each column.
    void forEachRow(const std::function<void(Row)>& visit) const;

private:
    void findLayout();

    std::string m_text;
    bool m_isStart;
    char m_delimiter = 0;
    std::vector<std::string> m_columns;
    std::size_t m_rowsAbove = 0; ///< The header, and any title.
};

/// Whether a file of this name is read as a table.
bool isCsvName(std::string_view name);
/// A file's name without its ending.
std::string tableNameOf(std::string_view name);
std::string inLowerCase(std::string_view text);

} // namespace pal::runner
