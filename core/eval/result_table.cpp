#include "core/eval/result_table.h"

#include "core/eval/question_table.h"
#include "core/eval/solution_json.h"

#include <algorithm>

namespace pal {
namespace {

constexpr double billion = 1e9;
constexpr qsizetype summaryCharacters = 300;
constexpr const char* withQuestions = " FROM results JOIN questions ON questions.id = results.question "
                                      "LEFT JOIN marks ON marks.key = results.key ";
constexpr const char* shownTarget = "coalesce(nullif(corrected, ''), target)";

QString oneLine(const QString& text) {
    return text.size() > summaryCharacters ? text.left(summaryCharacters).simplified() + "…" : text.simplified();
}

QString summaryColumns() {
    return QString("results.number, questions.question, answer, %1, verdict, outcome, cause, explanation, correct, "
                   "doubtful, corrected, attempts, hint, %2")
        .arg(shownTarget, spendingColumns);
}

RowSummary summaryFrom(const Record& record) {
    return {.number = record[0].toInt(),
            .question = oneLine(record[1].toString()),
            .answer = record[2].toString(),
            .target = oneLine(record[3].toString()),
            .verdict = static_cast<Verdict>(record[4].toInt()),
            .outcome = outcomeNamed(record[5].toString()).value_or(Outcome::Crashed),
            .cause = record[6].toString(),
            .hint = record[12].toString(),
            .explanation = record[7].toString(),
            .correct = record[8].isNull() ? std::nullopt : std::optional(record[8].toBool()),
            .mark = {record[9].toBool(), record[10].toString()},
            .attempts = record[11].toInt(),
            .spending = spendingFrom(record.mid(13))};
}

void failForLackOf(Transaction& sql, RunId run, int number) {
    sql.fail({QObject::tr("Run %1 has no row %2.").arg(run).arg(number)});
}

/// SQLite's LIKE is quick, but knows the cases of ASCII alone.
std::pair<QString, QString> searchFor(const QString& text) {
    if (std::ranges::all_of(text, [](QChar letter) { return letter.unicode() < 128; })) {
        return {"LIKE ? ESCAPE '\\'",
                '%' + QString(text).replace('\\', "\\\\").replace('%', "\\%").replace('_', "\\_") + '%'};
    }
    QString pattern = "*";
    for (const QChar letter : text) {
        const bool isPlain = letter.toLower() == letter.toUpper() && !QString("*?[").contains(letter);
        pattern += isPlain ? QString(letter) : QString('[') + letter.toLower() + letter.toUpper() + ']';
    }
    return {"GLOB ?", pattern + '*'};
}

QStringList sortKeys(RowQuery::Order order) {
    const auto byValue = [](const QString& text) {
        return QStringList{QString("CAST(%1 AS REAL)").arg(text), text + " COLLATE NOCASE"};
    };
    switch (order) {
        using enum RowQuery::Order;
    case Verdict:
        return {"verdict"};
    case Question:
        return {"questions.question COLLATE NOCASE"};
    case Answer:
        return byValue("answer");
    case Target:
        return byValue(shownTarget);
    case Cause:
        return {"cause"};
    case Attempts:
        return {"attempts"};
    case Tokens:
        return {"prompt_tokens + reply_tokens"};
    case Seconds:
        return {"milliseconds"};
    case Number:
        break;
    }
    return {"results.number"};
}

constexpr const char* gradingColumns = "verdict, cause, explanation, correct, right_at_first";

QVariantList valuesOf(const Grading& grading) {
    return {static_cast<int>(grading.verdict), grading.cause, oneLine(grading.explanation),
            grading.correct ? *grading.correct : QVariant(), grading.rightAtFirst};
}

} // namespace

void forEachRow(Transaction& sql, RunId run, const std::function<bool(const StoredRow&)>& visit,
                const QString& condition, const QVariantList& values) {
    sql.forEach("SELECT label, inputs, json, worked, " + summaryColumns() + withQuestions +
                    "LEFT JOIN workings ON workings.id = questions.id "
                    "LEFT JOIN solutions ON solutions.run = results.run AND solutions.number = results.number "
                    "WHERE results.run = ? AND " +
                    condition + " ORDER BY results.number",
                QVariantList{run} + values, [&](const Record& record) {
                    RunRow row = rowFrom(record[4], record[5], record[0], record[1]);
                    row.worked = record[3].toString();
                    return visit({summaryFrom(record.mid(4)), row, record[2].toByteArray()});
                });
}

StoredRow readRow(Transaction& sql, RunId run, int number) {
    StoredRow found;
    const auto keep = [&](const StoredRow& row) {
        found = row;
        return false;
    };
    forEachRow(sql, run, keep, "results.number = ?", {number});
    if (found.row.number == 0) {
        failForLackOf(sql, run, number);
    }
    return found;
}

RowSummary readSummary(Transaction& sql, RunId run, int number, const QString& sharedStart) {
    const QList<Record> records = sql.select(
        "SELECT " + summaryColumns() + withQuestions + "WHERE run = ? AND results.number = ?", {run, number});
    if (records.isEmpty()) {
        failForLackOf(sql, run, number);
        return {};
    }
    RowSummary summary = summaryFrom(records.first());
    summary.gist = gistOf(records.first()[1].toString(), sharedStart);
    return summary;
}

QString gistOf(const QString& question, const QString& sharedStart) {
    if (sharedStart.isEmpty() || !question.startsWith(sharedStart) || question == sharedStart) {
        return oneLine(question);
    }
    // Some of them may share more, such as a second table, so it starts at the line that asks.
    const qsizetype asking = question.left(question.lastIndexOf('?') + 1).lastIndexOf('\n');
    return oneLine("… " + question.sliced(std::max(asking, sharedStart.size())));
}

QList<int> readNumbers(Transaction& sql, RunId run, const RowQuery& query) {
    using enum RowQuery::Order;
    const bool needsQuestions = !query.text.isEmpty() || query.order == Question || query.order == Target;
    QString statement =
        QString("SELECT results.number") + (needsQuestions ? withQuestions : " FROM results ") + "WHERE run = ?";
    QVariantList values{run};
    if (!query.verdicts.isEmpty()) {
        statement += " AND verdict IN " + listOf(query.verdicts);
    }
    if (!query.cause.isEmpty()) {
        statement += " AND (cause = ? OR instr(cause, ?) = 1)";
        values << query.cause << QString(query.cause + ':');
    }
    if (!query.hint.isEmpty()) {
        statement += " AND hint = ?";
        values << (query.hint == noHint ? QString("") : query.hint);
    }
    if (!query.text.isEmpty()) {
        constexpr qsizetype longestSearch = 2000;
        const auto [matches, pattern] = searchFor(query.text.left(longestSearch));
        statement += QString(" AND (questions.question %1 OR answer %1 OR %2 %1)").arg(matches, shownTarget);
        values << pattern << pattern << pattern;
    }
    statement += " ORDER BY ";
    for (const QString& key : sortKeys(query.order)) {
        statement += key + (query.descending ? " DESC, " : ", ");
    }
    QList<int> numbers;
    sql.forEach(query.order == Number ? statement.chopped(2) : statement + "results.number", values,
                [&](const Record& record) {
                    numbers << record[0].toInt();
                    return true;
                });
    return numbers;
}

void writeResult(Transaction& sql, RunId run, const RowResult& result) {
    static const QString update = QString("UPDATE results SET (%1, outcome, answer, hint, attempts, %2) = "
                                          "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
                                          "WHERE run = ? AND number = ?")
                                      .arg(gradingColumns, spendingColumns);
    const Spending& spent = result.spending;
    sql.run(update,
            valuesOf(result.grading) +
                QVariantList{outcomeName(result.outcome), oneLine(result.answer), result.hint, result.attempts,
                             spent.promptTokens, spent.replyTokens, spent.dollars.has_value(),
                             qRound64(spent.dollars.value_or(0) * billion), qRound64(spent.paidDollars * billion),
                             spent.replies, spent.cachedReplies, qRound64(spent.seconds * 1000), run, result.number});
    sql.run("INSERT OR REPLACE INTO solutions VALUES (?, ?, ?)", {run, result.number, result.solution});
}

void writeGrading(Transaction& sql, RunId run, int number, const Grading& grading) {
    sql.run(QString("UPDATE results SET (%1) = (?, ?, ?, ?, ?) WHERE run = ? AND number = ?").arg(gradingColumns),
            valuesOf(grading) + QVariantList{run, number});
}

QString listOf(const QList<Verdict>& verdicts) {
    QStringList numbers;
    for (const Verdict verdict : verdicts) {
        numbers << QString::number(static_cast<int>(verdict));
    }
    return '(' + numbers.join(", ") + ')';
}

Spending spendingFrom(const Record& record) {
    return {.promptTokens = record[0].toLongLong(),
            .replyTokens = record[1].toLongLong(),
            .dollars = record[2].toBool() ? std::optional(record[3].toDouble() / billion) : std::nullopt,
            .paidDollars = record[4].toDouble() / billion,
            .replies = record[5].toInt(),
            .cachedReplies = record[6].toInt(),
            .seconds = record[7].toDouble() / 1000};
}

} // namespace pal
