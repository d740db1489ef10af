#include "core/eval/export_formats.h"

#include "core/eval/solution_json.h"
#include "core/eval/wording.h"
#include "core/explain/hints.h"
#include "core/html/page.h"

#include <QIODevice>
#include <QRegularExpression>

namespace pal {
namespace {

/// A spreadsheet would run a cell as a formula, drop a number's digits, or make a date of 1/2, unless an apostrophe
/// leads it.
QString cellOf(QString text) {
    static const QRegularExpression risky(
        R"(\A(?:[\t\r]|\s*[=+\-@＝＋－＠]|(?:\d{16,}|0\d+|\d+[/-]\d+|\d+[eE]\d+)\z))");
    static const QRegularExpression plainNumber(R"(\A-\d{1,15}(?:\.\d+)?\z)");
    if (risky.match(text).hasMatch() && !plainNumber.match(text).hasMatch()) {
        text.prepend('\'');
    }
    return '"' + text.replace('"', "\"\"") + '"';
}

void writeCells(QIODevice& out, QStringList cells) {
    for (QString& cell : cells) {
        cell = cellOf(legalInMarkup(cell));
    }
    out.write((cells.join(',') + "\r\n").toUtf8());
}

} // namespace

void writeCsv(const Exporting& exporting) {
    exporting.out.write("\xef\xbb\xbf"); // Without it, Excel does not take the file for UTF-8.
    writeCells(exporting.out,
               {"run",          "template", "model",   "row",     "question",    "target",   "answer",
                "correct",      "verdict",  "outcome", "cause",   "explanation", "attempts", "prompt_tokens",
                "reply_tokens", "cost",     "seconds", "program", "reply",       "hint",     "hints"});
    for (const Run& run : exporting.runs) {
        forEachRow(exporting.sql, run.id, [&](const StoredRow& stored) {
            const RowSummary& row = stored.summary;
            const Spending& spent = row.spending;
            const Attempt attempt = decidingAttemptOf(stored.solution);
            writeCells(exporting.out, {QString::number(run.id),
                                       versionTitle(run),
                                       run.modelName,
                                       QString::number(row.number),
                                       stored.row.inputs.value("question"),
                                       stored.row.labelAfter(row.mark).value_or(Label()).text(),
                                       attempt.execution.answer.value_or(QString()),
                                       row.correct ? QVariant(*row.correct).toString() : QString(),
                                       verdictName(row.verdict),
                                       outcomeName(row.outcome),
                                       causeTitle(row.cause),
                                       row.explanation,
                                       QString::number(row.attempts),
                                       QString::number(spent.promptTokens),
                                       QString::number(spent.replyTokens),
                                       spent.dollars ? QString::number(*spent.dollars, 'f', 6) : QString(),
                                       QString::number(spent.seconds, 'f', 3),
                                       attempt.program,
                                       attempt.reply.text,
                                       hintTitle(row.hint),
                                       describeHints(attempt.hints)});
            return exporting.onRow();
        });
    }
}

} // namespace pal
