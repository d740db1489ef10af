#include "core/eval/export_formats.h"

#include "core/eval/question_table.h"
#include "core/eval/series.h"
#include "core/eval/solution_json.h"
#include "core/eval/wording.h"
#include "core/explain/hints.h"
#include "core/html/page.h"
#include "core/solve/part.h"
#include "core/solve/repair.h"

namespace pal {
namespace {

/// So that a browser can open it: of the wrong rows by hint, of the failures by cause, and of the other rows.
constexpr int mostRowsShown = 3000;

QString shareOf(double fraction) {
    return QString::number(100 * fraction, 'f', 2) + '%';
}

void writeOverview(Page& page, const QList<Run>& runs) {
    page << "<h1>" << QObject::tr("%1 runs").arg(runs.size()) << "</h1><table class=bars>";
    for (const Run& run : runs) {
        const auto accuracy = run.score.accuracy();
        page << "<tr><th><a href='#run" << QString::number(run.id) << "'>" << runTitle(run) << "</a><td class=count>"
             << accuracyText(accuracy)
             << "<td><div class='bar right' style='width:" << shareOf(accuracy.value_or(Proportion()).value)
             << "'></div>";
    }
    page << "</table>\n";
}

void writeSummary(Page& page, const Run& run) {
    page << "<h1 id='run" << QString::number(run.id) << "'>" << runTitle(run) << "</h1><p class=quiet>"
         << run.created.toUTC().toString("d MMMM yyyy, HH:mm 'UTC'") << " · " << stateName(run.state) << " · "
         << QObject::tr("%1 rows").arg(countText(run.score.total)) << " · "
         << QObject::tr("ranges are 95% confidence intervals") << "</p>";
    if (!run.haltedBy.isEmpty()) {
        page << "<p class=error>" << run.haltedBy << "</p>";
    }
    page << "<dl class=facts>";
    for (const auto& [name, value] : factsOf(run)) {
        const qsizetype aside = value.indexOf(" (");
        page << "<div><dt>" << name << "<dd>" << value.left(aside) << "<small>"
             << (aside < 0 ? QString() : value.mid(aside + 2).chopped(1)) << "</small></div>";
    }
    page << "</dl>\n<h2>" << QObject::tr("Outcomes") << "</h2><table class=bars>";
    for (const OutcomeBar& bar : outcomeBars(run.score)) {
        page << "<tr><th>" << bar.title << "<td class=count>" << bar.figure << "<td><div class='bar "
             << verdictName(bar.filter.verdicts.first())
             << "' style='width:" << shareOf(static_cast<double>(bar.rows) / run.score.total) << "'></div>";
    }
    page << "</table>\n";
}

void writeRow(Page& page, const StoredRow& stored, const QString& sharedStart) {
    const RowSummary& row = stored.summary;
    page << "<details class=row><summary><span class=count>" << QString::number(row.number) << "</span><span>"
         << gistOf(stored.row.inputs.value("question"), sharedStart) << "</span><span>" << row.answer << "</span><span>"
         << row.target << "</span><span class='word " << verdictName(row.verdict) << "'>" << verdictTitle(row.verdict)
         << "</span></summary><div>";
    for (const auto& [name, text] : stored.row.inputs.asKeyValueRange()) {
        page << "<p class=text>" << (name == "question" ? QString() : name + ": ") << clipped(text) << "</p>";
    }
    const QList<Attempt> attempts = readSolution(stored.solution).value_or(Solution()).attempts;
    for (const Attempt& attempt : attempts) {
        if (attempts.size() > 1) {
            page << "<h3>" << replyTitle(attempt) << "</h3>";
        }
        if (const QString shown = attempt.program.isEmpty() ? attempt.reply.text : attempt.program; !shown.isEmpty()) {
            page << "<pre>" << clipped(shown) << "</pre>";
        }
        if (isObserved(attempt.execution)) {
            page << "<pre class=quiet>" << clipped(QString::fromUtf8(attempt.execution.output)) << "</pre>";
        }
        if (!attempt.hints.isEmpty()) {
            page << "<p class='text failed'>" << describeHints(attempt.hints) << "</p>";
        }
        if (attempt.execution.error) {
            page << "<p class='text error'>" << clipped(describeError(attempt.execution, attempt.program)) << "</p>";
        }
    }
    page << "<p class=quiet>" << (row.outcome == Outcome::Ok ? row.explanation : QString()) << "</p></div></details>\n";
}

struct Group {
    QString title;
    int rows = 0;
    QString condition;
    QString value;
};

void writeGroup(Page& page, const Exporting& exporting, RunId run, const Group& group, int room) {
    page << "<details class=group><summary><span>" << group.title << "</span><span class=count>"
         << countText(group.rows) << "</span></summary><div class='head quiet'><span class=count>" << QObject::tr("Row")
         << "</span><span>" << QObject::tr("Question") << "</span><span>" << QObject::tr("Answer") << "</span><span>"
         << QObject::tr("Label") << "</span></div>\n";
    const QString sharedStart = sharedStartOf(exporting.sql, run);
    int shown = 0;
    const auto show = [&](const StoredRow& stored) {
        writeRow(page, stored, sharedStart);
        return exporting.onRow() && ++shown < room;
    };
    forEachRow(exporting.sql, run, show, group.condition, {group.value});
    if (shown < group.rows) {
        page << "<p class=quiet>"
             << QObject::tr("%1 more are in the CSV and JSON Lines exports.").arg(countText(group.rows - shown))
             << "</p>";
    }
    page << "</details>\n";
}

/// They share the room by their sizes. Returns how many rows they have.
int writeGroups(Page& page, const Exporting& exporting, RunId run, const QList<Group>& groups) {
    int rows = 0;
    for (const Group& group : groups) {
        rows += group.rows;
    }
    for (const Group& group : groups) {
        const qint64 share = static_cast<qint64>(group.rows) * mostRowsShown / rows;
        writeGroup(page, exporting, run, group, static_cast<int>(share) + 1);
    }
    return rows;
}

void writeRun(Page& page, const Exporting& exporting, const Run& run) {
    writeSummary(page, run);
    if (run.score.hasHints()) {
        QList<Group> hints;
        for (const auto& [kind, rows] : run.score.hints) {
            hints.append({hintGroupTitle(kind), rows, "verdict IN " + listOf({Verdict::Wrong}) + " AND hint = ?",
                          kind == noHint ? QString() : kind});
        }
        page << "<h2>" << QObject::tr("Wrong answers by hint") << "</h2>";
        writeGroups(page, exporting, run.id, hints);
    }
    QList<Group> causes;
    for (const auto& [cause, rows] : run.score.causes) {
        causes.append({causeTitle(cause), rows, "cause = ?", cause});
    }
    page << "<h2>" << (causes.isEmpty() ? QObject::tr("Rows") : QObject::tr("Failures by cause")) << "</h2>";
    if (const int others = run.score.total - writeGroups(page, exporting, run.id, causes); others > 0) {
        writeGroup(page, exporting, run.id, {QObject::tr("All other rows"), others, "cause = ?"}, mostRowsShown);
    }
    page << "<h2>" << QObject::tr("Settings") << "</h2>";
    for (const auto& [title, text] : {std::pair(QObject::tr("Template"), run.settings.templateText),
                                      std::pair(QObject::tr("Check"), run.settings.check)}) {
        if (!text.isEmpty()) {
            page << "<details class=group><summary><span>" << title << "</span></summary><pre>" << text
                 << "</pre></details>\n";
        }
    }
}

} // namespace

void writeReport(const Exporting& exporting) {
    Page page(exporting.out);
    page.begin(exporting.runs.size() == 1 ? runTitle(exporting.runs.first()) : QObject::tr("PAL Workbench runs"),
               "report.css");
    if (exporting.runs.size() > 1) {
        writeOverview(page, exporting.runs);
    }
    for (const Run& run : exporting.runs) {
        writeRun(page, exporting, run);
    }
    page.end();
}

} // namespace pal
