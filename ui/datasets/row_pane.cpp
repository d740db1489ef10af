#include "ui/datasets/row_pane.h"

#include "core/eval/regrade.h"
#include "core/eval/row_divergence.h"
#include "core/explain/hints.h"
#include "ui/datasets/desk.h"
#include "ui/datasets/dialogs.h"
#include "ui/session/session.h"
#include "ui/widgets/actions.h"

#include <QToolButton>

namespace pal::ui {

RowPane::RowPane(Desk& desk)
    : Pane(tr("Row")), m_desk(desk), m_text(makeProseView("rowDetail", tr("The row's grade and question"))),
      m_solution(new SolutionPane("rowProgram", tr("Solution"))) {
    const DataActions& actions = desk.actions;
    header()->addWidget(buttonFor(actions.doubtLabel, true));
    header()->addWidget(buttonFor(actions.correctLabel, true));
    body()->addWidget(m_text, 1);
    m_solution->header()->addWidget(buttonFor(actions.stepThrough, true));

    connect(actions.stepThrough, &QAction::triggered, this,
            [this] { emit m_desk.rowRequested(m_run, m_row->row.number); });
    connect(actions.doubtLabel, &QAction::triggered, this,
            [this](bool doubtful) { mark(m_run, m_row->row.number, {doubtful, m_row->summary.mark.corrected}); });
    connect(actions.correctLabel, &QAction::triggered, this, &RowPane::correctLabel);
}

void RowPane::showRow(RunId run, int number) {
    const std::stop_token unwanted = m_loading.begin();
    if (number == 0) {
        m_row.reset();
        fill();
        return;
    }
    whenDone(m_desk.store.row(run, number), unwanted, [this, run, unwanted](const Result<RowDetail>& row) {
        // A run under way has the same row read again and again.
        if (!row || !m_row || !canLineUp(*row) || run != m_run || row->row.number != m_row->row.number) {
            m_divergence = {};
        }
        m_run = run;
        m_row = row ? std::optional(*row) : std::nullopt;
        fill();
        lineUp(unwanted);
        if (!row) {
            m_desk.complainOfRows(row.error().message);
        }
    });
}

void RowPane::lineUp(const std::stop_token& unwanted) {
    if (m_row && canLineUp(*m_row) && m_divergence.message.isEmpty()) {
        whenDone(divergenceOf(*m_row, m_desk.session.sandbox, unwanted), unwanted, [this](const Divergence& found) {
            m_divergence = found;
            fill();
        });
    }
}

void RowPane::fill() {
    enable();
    if (!m_row) {
        subtitle()->clear();
        m_text->setRuns({});
        m_solution->clear();
        return;
    }
    const auto& [summary, row, solution, recording] = *m_row;
    subtitle()->setText(QString::number(row.number));
    QList<TextView::Run> runs{explanationOf(summary)};
    if (!summary.mark.corrected.isEmpty()) {
        runs << TextView::Run{'\n' + (row.label ? tr("You corrected the label, which the data set gives as %1.")
                                                      .arg(abridged(row.label->text(), 200))
                                                : tr("You gave this label.")),
                              Colour::Muted};
    }
    runs << TextView::Run{"\n\n"} << inputsOf(row);
    if (solution && summary.verdict != Verdict::Right && !solution->deciding().hints.isEmpty()) {
        runs << TextView::Run{"\n\n" + abridged(describeHints(solution->deciding().hints), 2000), Colour::Warning};
    }
    if (summary.verdict != Verdict::Right && !m_row->worked().isEmpty()) {
        runs << TextView::Run{tr("\n\nWorked solution\n"), Colour::Muted}
             << TextView::Run{abridged(workedText(*m_row), 4000)};
    }
    m_text->setRuns(runs);

    QStringList caption;
    if (solution && solution->result().answer) {
        caption << tr("gives %1").arg(summary.answer);
    }
    if (summary.attempts > 1) {
        caption << tr("after %1 tries").arg(summary.attempts);
    }
    m_solution->showRow(*m_row, caption.join(' '));
    m_solution->remark(m_divergence.message, m_divergence.line);
}

void RowPane::enable() {
    const DataActions& actions = m_desk.actions;
    const bool hasRow = m_row && isVisible();
    actions.stepThrough->setEnabled(hasRow && !m_row->recording.replies.isEmpty());
    actions.doubtLabel->setEnabled(hasRow && (m_row->row.label || m_row->summary.mark != LabelMark()));
    actions.doubtLabel->setChecked(m_row && m_row->summary.mark.doubtful);
    actions.correctLabel->setEnabled(hasRow);
}

void RowPane::correctLabel() {
    const RunId run = m_run;
    const RowDetail row = *m_row;
    const QString given = row.row.label ? row.row.label->text() : QString();
    const QString help =
        given.isEmpty()
            ? tr("The data set gives no label for row %1.").arg(row.row.number)
            : tr("The data set gives %2 for row %1.").arg(QString::number(row.row.number), abridged(given, 200));
    const QString& corrected = row.summary.mark.corrected;
    if (const auto label = askForLine(
            this, tr("Correct Label"),
            help + ' ' + tr("Yours holds for this question in every run. Leave it empty to take a correction back."),
            corrected.isEmpty() ? given : corrected)) {
        mark(run, row.row.number, {.corrected = *label == given ? QString() : *label});
    }
}

void RowPane::mark(RunId run, int number, const LabelMark& mark) {
    m_desk.chores.await(markLabel(m_desk.store, run, number, mark), [this] { m_desk.runs.refreshGrades(); });
}

void RowPane::showEvent(QShowEvent* /*event*/) {
    enable();
}

void RowPane::hideEvent(QHideEvent* /*event*/) {
    enable();
}

} // namespace pal::ui
