#include "core/runner/sql/csv_table.h"

#include <sqlite3.h>

#include <algorithm>
#include <cctype>

namespace pal::runner {

std::string sqlName(const std::string& name) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter > 0x7f;
    };
    if (!name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 && std::ranges::all_of(name, isPlain) &&
        sqlite3_keyword_check(name.data(), static_cast<int>(name.size())) == 0) {
        return name;
    }
    std::string quoted = "\"";
    for (const char letter : name) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

std::string tableDefinition(const std::string& name, const CsvText& text, const std::vector<ColumnType>& types) {
    std::string definition = sqlName(name) + '(';
    for (std::size_t at = 0; at < types.size(); ++at) {
        definition += (at == 0 ? "" : ", ") + sqlName(text.columns()[at]) + ' ' + types[at].name();
    }
    return definition + ')';
}

} // namespace pal::runner
