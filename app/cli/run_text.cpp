#include "app/cli/run_text.h"

#include "app/cli/terminal.h"
#include "core/eval/wording.h"

#include <iostream>

namespace pal::cli {

void printTable(const QList<QStringList>& rows, const QList<int>& rightAligned, const QString& indent) {
    QList<qsizetype> widths(rows.value(0).size());
    for (const QStringList& row : rows) {
        for (int column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    for (const QStringList& row : rows) {
        QString line = indent;
        for (int column = 0; column < row.size(); ++column) {
            const QString& cell = row[column];
            line += (rightAligned.contains(column) ? cell.rightJustified(widths[column])
                                                   : cell.leftJustified(widths[column])) +
                    "  ";
        }
        while (line.endsWith(' ')) {
            line.chop(1);
        }
        print(line + '\n');
    }
}

void printRuns(const QList<Run>& runs) {
    for (const Run& run : runs) {
        const QString state = run.state == RunState::Finished ? QString() : " (" + stateName(run.state) + ')';
        print((&run == runs.data() ? "" : "\n") + runTitle(run) + state + '\n');
        QList<QStringList> facts;
        for (const auto& [name, value] : factsOf(run)) {
            facts.append({name, value});
        }
        printTable(facts, {}, "  ");
        QList<QStringList> causes;
        for (const auto& [cause, rows] : run.score.causes) {
            causes.append({countText(rows), causeTitle(cause), cause});
        }
        print(causes.isEmpty() ? QString() : QObject::tr("Failures by cause\n"));
        printTable(causes, {0}, "  ");
        if (run.score.hasHints()) {
            QList<QStringList> hints;
            for (const auto& [kind, rows] : run.score.hints) {
                hints.append({countText(rows), hintGroupTitle(kind), kind});
            }
            print(QObject::tr("Wrong answers by hint\n"));
            printTable(hints, {0}, "  ");
        }
    }
    if (runs.size() > 1) {
        print(QString("\n"));
        printRunTable(runs);
    }
    std::cout.flush();
}

void printRunTable(const QList<Run>& runs) {
    constexpr qsizetype width = 30;
    QList<QStringList> rows{{QObject::tr("Run"), QObject::tr("Name"), QObject::tr("Started"), QObject::tr("Data set"),
                             QObject::tr("Template"), QObject::tr("Model"), QObject::tr("Rows"),
                             QObject::tr("Accuracy"), QObject::tr("Cost"), QObject::tr("State")}};
    for (const Run& run : runs) {
        const Score& score = run.score;
        rows.append({QString::number(run.id), shortened(run.name, width), run.created.toString("yyyy-MM-dd HH:mm"),
                     shortened(run.datasetName, width) + (run.isPart() ? QObject::tr(" (part)") : QString()),
                     shortened(versionTitle(run), 2 * width), shortened(run.modelName, width),
                     (score.done() < score.total ? countText(score.done()) + '/' : QString()) + countText(score.total),
                     accuracyText(score.accuracy()),
                     score.spending.dollars ? dollarsText(*score.spending.dollars) : QString(), stateName(run.state)});
    }
    printTable(rows, {0, 6, 7, 8});
}

QString diffText(const QList<DiffLine>& lines) {
    static constexpr std::array marks{"  ", "- ", "+ "};
    QString whole;
    for (const auto& [change, text] : lines) {
        whole += marks.at(static_cast<std::size_t>(change)) + text + '\n';
    }
    return whole;
}

QString shortened(const QString& text, qsizetype width) {
    const QString line = text.simplified();
    return line.size() > width ? line.left(width - 1) + "…" : line;
}

QString workOf(const Attempt& attempt) {
    QString text = attempt.program.isEmpty() ? attempt.reply.text.trimmed() : attempt.program;
    return text.isEmpty() ? text : "    " + text.replace('\n', "\n    ") + '\n';
}

} // namespace pal::cli
