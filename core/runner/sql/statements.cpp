#include "core/runner/sql/statements.h"

#include "core/runner/serving.h"
#include "core/runner/sql/result_table.h"
#include "core/runner/step_writer.h"

#include <algorithm>
#include <new>

namespace pal::runner {
namespace {

constexpr auto none = std::string_view::npos;

struct Written {
    std::string sql;
    int line = 1;

    [[nodiscard]] int lineAt(std::size_t offset) const {
        return line + static_cast<int>(std::ranges::count(std::string_view(sql).substr(0, offset), '\n'));
    }
};

/// The length of the space, comments and empty statements that the text starts with.
std::size_t gapBefore(std::string_view text) {
    for (std::size_t at = 0;;) {
        at = std::min(text.size(), text.find_first_not_of(" \t\r\n\f;", at));
        const std::string_view opening = text.substr(at, 2);
        if (opening != "--" && opening != "/*") {
            return at;
        }
        const std::string_view closing = opening == "--" ? "\n" : "*/";
        const std::size_t end = text.find(closing, at + 2);
        at = end == none ? text.size() : end + closing.size();
    }
}

std::vector<Written> statementsIn(std::string_view text) {
    std::vector<Written> all;
    for (int line = 1;;) {
        const std::size_t gap = gapBefore(text);
        line += static_cast<int>(std::ranges::count(text.substr(0, gap), '\n'));
        if (text.remove_prefix(gap); text.empty()) {
            return all;
        }
        // A semicolon may stand in a string, a comment or a trigger.
        Written& next = all.emplace_back(Written{.line = line});
        do {
            const std::string_view part = text.substr(0, std::min(text.find(';'), text.size() - 1) + 1);
            next.sql += part;
            text.remove_prefix(part.size());
        } while (!text.empty() && sqlite3_complete(next.sql.c_str()) == 0);
        line = next.lineAt(none);
    }
}

Failure failureOf(const Written& statement, const Database& database) {
    const int code = sqlite3_errcode(database.handle());
    const int offset = sqlite3_error_offset(database.handle());
    const std::string message = sqlite3_errmsg(database.handle());
    const int line = offset < 0 ? statement.line : statement.lineAt(static_cast<std::size_t>(offset));
    const auto says = [&](std::string_view words) { return message.find(words) != none; };
    if (code == SQLITE_NOMEM) {
        throw std::bad_alloc();
    }
    if (code == SQLITE_AUTH || message.starts_with("not authorized")) {
        return {Outcome::Denied, {"PermissionError", database.refusal(), line}};
    }
    if (says("syntax error") || says("incomplete input") || says("unrecognized token")) {
        const char* advice =
            statement.sql.starts_with('.') ? ". There are no dot commands: the attached files are tables already." : "";
        return {Outcome::SyntaxError, {"SyntaxError", message + advice, line}};
    }
    std::string advice;
    if (message.starts_with("no such column") || message.starts_with("no such table")) {
        const bool isQuoted = offset >= 0 && statement.sql[static_cast<std::size_t>(offset)] == '"';
        advice = (isQuoted ? ". Text goes in 'single' quotes. " : ". ") + database.describe();
    } else if (message.starts_with("no such function")) {
        advice = ". This is SQLite " + std::string(sqlite3_libversion()) + '.';
    }
    return {Outcome::RuntimeError, {"SQLError", message + advice, line}};
}

/// Gives its rows, if it is a statement that has any.
std::optional<ResultTable> run(const Written& written, const Database& database) {
    if (written.sql.find('\0') != none) {
        throw Failure{Outcome::SyntaxError, {"SyntaxError", "SQL cannot hold a NUL character.", written.line}};
    }
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(database.handle(), written.sql.c_str(), -1, &prepared, nullptr) != SQLITE_OK) {
        throw failureOf(written, database);
    }
    const Statement statement(prepared);
    if (sqlite3_bind_parameter_count(prepared) > 0) {
        throw Failure{Outcome::RuntimeError,
                      {"SQLError",
                       "SQLite has no variables or parameters here. Write each value in its place, or use WITH.",
                       written.line}};
    }
    std::optional<ResultTable> result;
    if (sqlite3_column_count(prepared) > 0) {
        result.emplace(prepared);
    }
    for (int code = 0; (code = sqlite3_step(prepared)) != SQLITE_DONE;) {
        if (code != SQLITE_ROW) {
            throw failureOf(written, database);
        }
        if (result) {
            result->add(prepared);
        }
    }
    return result;
}

void preload(const Environment& environment, const Database& database) {
    try {
        for (const Written& statement : statementsIn(environment.preload)) {
            run(statement, database);
        }
    } catch (const Failure& failure) {
        throw Failure{Outcome::RuntimeError,
                      {"PreloadError", "The template's preload failed: " + failure.error.message}};
    }
}

trace::Node syntaxOf(const std::vector<Written>& statements) {
    trace::Node root{.kind = trace::sqlRoot};
    for (const Written& statement : statements) {
        root.children.push_back(statementNode("Statement", statement.line, statement.line));
    }
    return root;
}

} // namespace

Report runStatements(const Job& job, const worker::Board& board, Database& database) {
    const std::vector<Written> statements = statementsIn(job.program);
    StepWriter steps(job, board, syntaxOf(statements));
    database.protect();
    preload(job.environment, database);
    std::optional<ResultTable> last;
    int lastLine = 0;
    for (const Written& statement : statements) {
        const auto failing = [&](Failure failure) {
            failure.error.line = failure.error.line != 0 ? failure.error.line : statement.line;
            steps.raise(failure.error);
            steps.step(statement.line);
            return failure.report();
        };
        board.header().interruptedLine = static_cast<std::uint32_t>(statement.line);
        try {
            const std::int64_t changesBefore = sqlite3_total_changes64(database.handle());
            if (auto result = run(statement, database)) {
                print(board, (last ? "\n" : "") + result->text());
                steps.set(0, "result", StepWriter::Text{"table", result->summary()});
                last = std::move(result);
                lastLine = statement.line;
            } else if (const std::int64_t changes = sqlite3_total_changes64(database.handle()) - changesBefore) {
                steps.set(0, "rows changed", changes);
            }
            steps.step(statement.line);
        } catch (const Failure& failure) {
            return failing(failure);
        } catch (const std::bad_alloc&) {
            last.reset();
            return failing(outOfMemory(job.environment.limits));
        }
    }
    if (!last) {
        return {.outcome = Outcome::NoAnswer,
                .error = ProgramError{"NoAnswer", "No statement gave a result. End with a SELECT."}};
    }
    Report report = last->report();
    if (report.error) {
        report.error->line = lastLine;
    }
    return report;
}

} // namespace pal::runner
