#pragma once

#include "core/eval/row.h"
#include "core/eval/run.h"
#include "core/store/database.h"

// Reading and writing the rows of runs.
namespace pal {

/// How a row's answer fared.
struct Grading {
    Verdict verdict = Verdict::Pending;
    QString cause;
    QString explanation;
    std::optional<bool> correct;
    bool rightAtFirst = false;
};

/// A solved row, ready to be stored.
struct RowResult {
    int number = 0;
    Grading grading;
    Outcome outcome = Outcome::Ok;
    QString answer;
    QString hint;
    int attempts = 0;
    Spending spending;
    QByteArray solution; ///< See solution_json.h.
};

struct StoredRow {
    RowSummary summary;
    RunRow row;
    QByteArray solution; ///< Empty while it is pending.
};

/// Visits the run's rows that meet an SQL condition on `results`, in order, until `visit` returns false.
void forEachRow(Transaction& sql, RunId run, const std::function<bool(const StoredRow&)>& visit,
                const QString& condition = "1", const QVariantList& values = {});
/// The transaction fails if there is no such row.
StoredRow readRow(Transaction& sql, RunId run, int number);
RowSummary readSummary(Transaction& sql, RunId run, int number, const QString& sharedStart = {});
/// What a table shows of a question. See sharedStartOf().
QString gistOf(const QString& question, const QString& sharedStart);
QList<int> readNumbers(Transaction& sql, RunId run, const RowQuery& query);

void writeResult(Transaction& sql, RunId run, const RowResult& result);
void writeGrading(Transaction& sql, RunId run, int number, const Grading& grading);

/// For SQL's IN.
QString listOf(const QList<Verdict>& verdicts);

constexpr const char* spendingColumns =
    "prompt_tokens, reply_tokens, priced, cost, paid, replies, cached, milliseconds";
Spending spendingFrom(const Record& record);

} // namespace pal
