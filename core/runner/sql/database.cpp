#include "core/runner/sql/database.h"

#include "core/runner/serving.h"
#include "core/runner/sql/csv_table.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

namespace pal::runner {
namespace {

constexpr std::uintmax_t maxCsvBytes = 1 << 30;

std::string startOf(const std::string& path, std::uintmax_t count) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error(std::strerror(errno) + std::string("."));
    }
    std::string bytes(count, '\0');
    bytes.resize(static_cast<std::size_t>(file.read(bytes.data(), std::ssize(bytes)).gcount()));
    return bytes;
}

/// With no locks, which would let a program stall the file's owner.
std::string readOnlyUri(const std::string& path) {
    std::string uri = "file://";
    for (const char letter : path) {
        uri += letter == '%' ? "%25" : letter == '?' ? "%3F" : letter == '#' ? "%23" : std::string(1, letter);
    }
    return uri + "?mode=ro&immutable=1";
}

void bindCell(sqlite3_stmt* statement, int place, const Cell& cell) {
    if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
        sqlite3_bind_int64(statement, place, *whole);
    } else if (const auto* real = std::get_if<double>(&cell)) {
        sqlite3_bind_double(statement, place, *real);
    } else if (const auto* text = std::get_if<std::string_view>(&cell)) {
        sqlite3_bind_text64(statement, place, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    } else {
        sqlite3_bind_null(statement, place);
    }
}

std::string_view orEmpty(const void* text) {
    return text == nullptr ? "" : static_cast<const char*>(text);
}

bool isHarmlessPragma(std::string_view name) {
    static constexpr auto harmless = std::to_array<std::string_view>(
        {"table_info", "table_xinfo", "table_list", "index_list", "index_info", "index_xinfo", "foreign_key_list",
         "foreign_keys", "case_sensitive_like", "function_list"});
    return std::ranges::count(harmless, inLowerCase(name)) != 0;
}

} // namespace

Database::Database() {
    sqlite3_config(SQLITE_CONFIG_SINGLETHREAD);
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3_open_v2(":memory:", &m_handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, nullptr);
    run(prepare("PRAGMA temp_store = MEMORY"));
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, nullptr);
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, nullptr);
    // Otherwise a misspelt "column" is quietly taken for text, and the answer is wrong with no error.
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
}

Statement Database::prepare(const std::string& sql) const {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(m_handle, sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
        throw std::runtime_error(sqlite3_errmsg(m_handle) + std::string("."));
    }
    return Statement(statement);
}

void Database::run(const Statement& statement) const {
    sqlite3_step(statement.get());
    if (sqlite3_reset(statement.get()) != SQLITE_OK) {
        throw std::runtime_error(sqlite3_errmsg(m_handle) + std::string("."));
    }
}

void Database::add(const Attached& file) {
    constexpr std::string_view databaseMark = "SQLite format 3";
    try {
        if (startOf(file.path, databaseMark.size()) == databaseMark) {
            attach(file);
        } else if (isCsvName(file.name) || isCsvName(file.path)) {
            const std::uintmax_t size = std::filesystem::file_size(file.path);
            if (size > maxCsvBytes) {
                throw std::runtime_error(
                    "a CSV file may have up to 1 GB. Import it into an SQLite file, and attach that.");
            }
            addTable(file.name, startOf(file.path, size));
        }
    } catch (const std::runtime_error& error) {
        throw badAttachment(file.name, error.what());
    }
}

void Database::add(const std::string& name, std::string content) {
    try {
        if (isCsvName(name)) {
            addTable(name, std::move(content));
        }
    } catch (const std::runtime_error& error) {
        throw badAttachment(name, error.what());
    }
}

void Database::addTable(const std::string& name, std::string content) {
    const CsvText text(std::move(content));
    const std::vector<ColumnType> types = columnTypesOf(text);
    const std::string table = tableNameOf(name);
    run(prepare("CREATE TABLE " + tableDefinition(table, text, types)));
    m_tables.insert(inLowerCase(table));
    std::string places = "?";
    for (std::size_t more = 1; more < types.size(); ++more) {
        places += ",?";
    }
    const Statement insert = prepare("INSERT INTO " + sqlName(table) + " VALUES(" + places + ')');
    run(prepare("BEGIN"));
    text.forEachRow([&](CsvText::Row row) {
        for (std::size_t at = 0; at < row.size(); ++at) {
            bindCell(insert.get(), static_cast<int>(at + 1), types[at].read(row[at]));
        }
        run(insert);
    });
    run(prepare("COMMIT"));
}

void Database::attach(const Attached& file) {
    std::error_code absent;
    if (const auto pending = std::filesystem::file_size(file.path + "-wal", absent); !absent && pending > 0) {
        throw std::runtime_error("its latest changes are still in its -wal file. Close the program that has it open.");
    }
    const std::string stem = tableNameOf(file.name);
    const bool isReserved = inLowerCase(stem) == "main" || inLowerCase(stem) == "temp";
    const std::string uri = readOnlyUri(file.path);
    const Statement statement = prepare("ATTACH ? AS " + sqlName(isReserved ? file.name : stem));
    bindCell(statement.get(), 1, uri);
    run(statement);
}

std::string Database::objection(int action, std::string_view first, std::string_view second,
                                std::string_view schema) const {
    const auto isAttached = [&](std::string_view in, std::string_view table) {
        return in == "main" ? m_tables.contains(inLowerCase(table)) : in != "temp";
    };
    const auto readOnly = [](std::string_view table) {
        return "The attached data cannot be changed" +
               (table.starts_with("sqlite_") ? "" : ", and " + std::string(table) + " is part of it") +
               ". Use SELECT, or copy it first with CREATE TEMP TABLE ... AS SELECT.";
    };
    switch (action) {
    case SQLITE_ATTACH:
    case SQLITE_DETACH:
        return "No other file can be opened. The attached ones are tables already.";
    case SQLITE_PRAGMA:
        return isHarmlessPragma(first) ? "" : "PRAGMA " + std::string(first) + " is not available.";
    case SQLITE_FUNCTION:
        return second == "load_extension" ? "No extension can be loaded." : "";
    case SQLITE_INSERT:
    case SQLITE_UPDATE:
    case SQLITE_DELETE:
    case SQLITE_DROP_TABLE:
        return isAttached(schema, first) ? readOnly(first) : "";
    case SQLITE_ALTER_TABLE:
        return isAttached(first, second) ? readOnly(second) : "";
    default:
        return {};
    }
}

void Database::protect() {
    const auto judge = [](void* self, int action, const char* first, const char* second, const char* schema,
                          const char*) {
        auto& database = *static_cast<Database*>(self);
        try {
            std::string found = database.objection(action, orEmpty(first), orEmpty(second), orEmpty(schema));
            if (found.empty()) {
                return SQLITE_OK;
            }
            database.m_refusal = std::move(found);
        } catch (const std::bad_alloc&) {
            database.m_refusal.clear();
        }
        return SQLITE_DENY;
    };
    sqlite3_set_authorizer(m_handle, judge, this);
    // So that a rerun takes the same steps.
    sqlite3_test_control(SQLITE_TESTCTRL_PRNG_SEED, 1, nullptr);
}

std::string Database::describe() const {
    const Statement columns =
        prepare("SELECT t.name, c.name FROM pragma_table_list AS t, pragma_table_info(t.name, t.schema) AS c "
                "WHERE t.name NOT GLOB 'sqlite_*' AND t.type IN ('table', 'view') LIMIT 500");
    std::string text;
    for (std::string table; sqlite3_step(columns.get()) == SQLITE_ROW;) {
        const auto name = [&](int place) {
            return sqlName(std::string(orEmpty(sqlite3_column_text(columns.get(), place))));
        };
        const bool isNew = std::exchange(table, name(0)) != name(0);
        text += (!isNew ? ", " : (text.empty() ? "The tables are " : "), ") + table + '(') + name(1);
    }
    return text.empty() ? "There are no tables. Attach a CSV or SQLite file." : text + ").";
}

} // namespace pal::runner
