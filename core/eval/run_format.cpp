#include "core/eval/run_format.h"

namespace pal {
namespace {

constexpr const char* datasets = R"(
    CREATE TABLE datasets (id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, size INTEGER NOT NULL))";

// `key` is a hash of the inputs, `label` the whole label and `target` the text that is shown for it.
constexpr const char* questions = R"(
    CREATE TABLE questions (
        id INTEGER PRIMARY KEY, dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
        number INTEGER NOT NULL, key INTEGER NOT NULL, target TEXT NOT NULL, question TEXT NOT NULL, label TEXT,
        inputs TEXT NOT NULL, UNIQUE (dataset, number)))";

constexpr const char* marks = R"(
    CREATE TABLE marks (
        key INTEGER PRIMARY KEY, doubtful INTEGER NOT NULL, corrected TEXT NOT NULL, changed INTEGER NOT NULL))";

constexpr const char* templates = R"(
    CREATE TABLE templates (id INTEGER PRIMARY KEY, name TEXT NOT NULL, version INTEGER NOT NULL, text TEXT NOT NULL))";

constexpr const char* runs = R"(
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL DEFAULT '', created INTEGER NOT NULL,
        dataset INTEGER NOT NULL REFERENCES datasets, dataset_name TEXT NOT NULL,
        template INTEGER NOT NULL REFERENCES templates, model TEXT NOT NULL, base_url TEXT NOT NULL,
        model_name TEXT NOT NULL, check_program TEXT NOT NULL, ask_again INTEGER NOT NULL, shard INTEGER NOT NULL,
        shards INTEGER NOT NULL, rerun_of INTEGER NOT NULL, fingerprint TEXT NOT NULL,
        ending TEXT NOT NULL DEFAULT '', halted_by TEXT NOT NULL DEFAULT '', milliseconds INTEGER NOT NULL DEFAULT 0))";

// Narrow, so that sorting and filtering read little. Money is in billionths of a dollar, so that sums stay exact.
constexpr const char* results = R"(
    CREATE TABLE results (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL, question INTEGER NOT NULL,
        key INTEGER NOT NULL, verdict INTEGER NOT NULL, outcome TEXT NOT NULL, cause TEXT NOT NULL DEFAULT '',
        correct INTEGER, right_at_first INTEGER NOT NULL DEFAULT 0, attempts INTEGER NOT NULL DEFAULT 0,
        prompt_tokens INTEGER NOT NULL DEFAULT 0, reply_tokens INTEGER NOT NULL DEFAULT 0,
        priced INTEGER NOT NULL DEFAULT 0, cost INTEGER NOT NULL DEFAULT 0, paid INTEGER NOT NULL DEFAULT 0,
        replies INTEGER NOT NULL DEFAULT 0, cached INTEGER NOT NULL DEFAULT 0, milliseconds INTEGER NOT NULL DEFAULT 0,
        answer TEXT NOT NULL DEFAULT '', explanation TEXT NOT NULL DEFAULT '', PRIMARY KEY (run, number))
    WITHOUT ROWID)";

constexpr const char* solutions = R"(
    CREATE TABLE solutions (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL, json BLOB NOT NULL,
        UNIQUE (run, number)))";

// The sums of `results`, so that a score takes no longer for a large run than for a small one.
constexpr const char* tallies = R"(
    CREATE TABLE tallies (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, verdict INTEGER NOT NULL, outcome TEXT NOT NULL,
        cause TEXT NOT NULL, size INTEGER NOT NULL, right_at_first DEFAULT 0, prompt_tokens DEFAULT 0,
        reply_tokens DEFAULT 0, priced DEFAULT 0, cost DEFAULT 0, paid DEFAULT 0, replies DEFAULT 0, cached DEFAULT 0,
        milliseconds DEFAULT 0, PRIMARY KEY (run, verdict, outcome, cause))
    WITHOUT ROWID)";

QString tallying() {
    const QString change = R"(
        INSERT OR IGNORE INTO tallies (run, verdict, outcome, cause, size)
            VALUES (%1.run, %1.verdict, %1.outcome, %1.cause, 0);
        UPDATE tallies SET
            size = size %2 1, right_at_first = right_at_first %2 %1.right_at_first,
            prompt_tokens = prompt_tokens %2 %1.prompt_tokens, reply_tokens = reply_tokens %2 %1.reply_tokens,
            priced = priced %2 %1.priced, cost = cost %2 %1.cost, paid = paid %2 %1.paid,
            replies = replies %2 %1.replies, cached = cached %2 %1.cached,
            milliseconds = milliseconds %2 %1.milliseconds
        WHERE run = %1.run AND verdict = %1.verdict AND outcome = %1.outcome AND cause = %1.cause;)";
    return "CREATE TRIGGER tallying AFTER UPDATE ON results BEGIN" + change.arg("old", "-") + change.arg("new", "+") +
           " END";
}

// Version 2. `hint` is the kind of the first hint, and 1 is the verdict `wrong`.
QStringList hintGroups() {
    return {"ALTER TABLE results ADD COLUMN hint TEXT NOT NULL DEFAULT ''",
            R"(
        UPDATE results SET hint = kind
        FROM (SELECT run, number, iif(json_valid(text), json_extract(text, '$.hints[0].kind'), NULL) AS kind
              FROM (SELECT run, number, CAST(json AS TEXT) AS text FROM solutions)) AS found
        WHERE kind IS NOT NULL AND found.run = results.run AND found.number = results.number)",
            R"(
        CREATE TABLE hint_tallies (
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, hint TEXT NOT NULL, size INTEGER NOT NULL,
            PRIMARY KEY (run, hint))
        WITHOUT ROWID)",
            "INSERT INTO hint_tallies SELECT run, hint, count(*) FROM results WHERE verdict = 1 GROUP BY run, hint",
            R"(
        CREATE TRIGGER tallying_hints AFTER UPDATE ON results WHEN 1 IN (old.verdict, new.verdict) BEGIN
            UPDATE hint_tallies SET size = size - 1 WHERE old.verdict = 1 AND run = old.run AND hint = old.hint;
            INSERT INTO hint_tallies SELECT new.run, new.hint, 1 WHERE new.verdict = 1
                ON CONFLICT DO UPDATE SET size = size + 1;
        END)"};
}

// Apart from `questions`, so that searching those reads no more than it must.
constexpr const char* workings = R"(
    CREATE TABLE workings (id INTEGER PRIMARY KEY REFERENCES questions ON DELETE CASCADE, worked TEXT NOT NULL))";

// Version 3. A JSON list of each attached file's name, size and hash.
constexpr const char* usedFiles = "ALTER TABLE runs ADD COLUMN files TEXT NOT NULL DEFAULT '[]'";

} // namespace

const DatabaseFormat& runFormat() {
    static const DatabaseFormat format{.applicationId = 0x50414c52, // "PALR"
                                       .steps = {{datasets, questions, "CREATE INDEX same_question ON questions (key)",
                                                  marks, templates, runs, results, solutions, tallies, tallying()},
                                                 hintGroups() + QStringList{workings},
                                                 {usedFiles}}};
    return format;
}

} // namespace pal
