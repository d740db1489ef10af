#include "ui/panes/attempts_pane.h"

#include "core/solve/part.h"
#include "core/solve/react_text.h"
#include "core/solve/repair.h"
#include "core/solve/spending.h"
#include "ui/authoring/request_view.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/diff_view.h"
#include "ui/widgets/row_list.h"
#include "ui/widgets/text_view.h"

#include <QEvent>
#include <QListView>
#include <QTabBar>
#include <QToolButton>

namespace pal::ui {
namespace {

using Runs = QList<TextView::Run>;
enum Tab : std::uint8_t { ResultTab, RequestTab, ChangesTab };

Runs resultOf(const Entry& entry, bool isConcealed) {
    const Attempt& attempt = entry.attempt;
    if (entry.stage != Entry::Stage::Done || (isConcealed && !attempt.execution.error)) {
        return {{entry.state(), Colour::Muted}};
    }
    const Execution& execution = attempt.execution;
    Runs runs;
    if (const QString thought = attempt.round > 0 ? readTurn(attempt.reply.text).thought : QString();
        !thought.isEmpty()) {
        runs << TextView::Run{AttemptsPane::tr("Thought: "), Colour::Muted}
             << TextView::Run{thought.left(TextView::maxCharacters / 4) + '\n'};
    }
    if (execution.answer) {
        runs << TextView::Run{AttemptsPane::tr("Answer: %1").arg(execution.answer->left(TextView::maxCharacters / 2))};
    } else if (attempt.round > 0 && !attempt.program.isEmpty()) {
        runs << TextView::Run{AttemptsPane::tr("Observation: "), Colour::Muted}
             << TextView::Run{observationOf(execution, attempt.program), execution.error ? entry.tint() : Colour::Text};
    } else {
        runs << TextView::Run{describeError(execution, attempt.program), entry.tint()};
    }
    QStringList facts{AttemptsPane::tr("Outcome: %1").arg(outcomeWord(execution))};
    if (!entry.author.isEmpty()) {
        facts << AttemptsPane::tr("Model: %1").arg(entry.author);
    }
    if (const QStringList spent = describeSpending(attempt); !spent.isEmpty()) {
        facts << AttemptsPane::tr("Reply: %1").arg(spent.join("; "));
    }
    facts << attempt.reply.notes;
    if (execution.seconds > 0) {
        facts << AttemptsPane::tr("Program took: %L1 ms")
                     .arg(execution.seconds * 1000, 0, 'f', execution.seconds < 0.1 ? 1 : 0);
    }
    return runs << TextView::Run{"\n\n" + facts.join('\n'), Colour::Muted};
}

Runs requestOf(const Entry& entry) {
    return entry.isEdit && entry.author.isEmpty()
               ? Runs{{AttemptsPane::tr("Your edits run without the model, so nothing was sent."), Colour::Muted}}
               : requestRuns(entry.attempt.request);
}

Runs changesOf(const Entry& entry) {
    const QString& program = entry.attempt.program;
    if (!entry.programBefore || program == *entry.programBefore) {
        return {{entry.programBefore ? AttemptsPane::tr("The program is the same as before.")
                                     : AttemptsPane::tr("There is no earlier program to compare this one with."),
                 Colour::Muted}};
    }
    const QString against = entry.isOutvoted && entry.attempt.number == 1
                                ? AttemptsPane::tr("Against the program that won the vote:\n")
                                : QString();
    return Runs{{against}} << diffRuns(diffLines(*entry.programBefore, program));
}

} // namespace

AttemptsPane::AttemptsPane(AttemptList& attempts)
    : Pane(tr("Attempts")), m_attempts(attempts), m_list(makeRowList("attemptList", tr("Attempts"), &attempts)),
      m_tabs(makeTabs("attemptTabs", {tr("Result"), tr("Request"), tr("Changes")})),
      m_details(new TextView("attemptDetails", tr("Details of the attempt"))),
      m_previous(makeAction(this, {"previousAttempt", tr("&Previous Attempt"), {}, {Qt::ALT | Qt::Key_Up}},
                            [this] { selectRow(m_list->currentIndex().row() - 1); })),
      m_next(makeAction(this, {"nextAttempt", tr("&Next Attempt"), {}, {Qt::ALT | Qt::Key_Down}},
                        [this] { selectRow(m_list->currentIndex().row() + 1); })),
      m_discard(makeAction(this, {"discardEdit", tr("&Discard This Edit"), "trash"},
                           [this] { m_attempts.remove(m_attempts.current()->id); })) {
    setFocusProxy(m_list);
    header()->addWidget(m_tabs);
    header()->addWidget(buttonFor(m_discard));
    sizeList();
    auto* row = new QHBoxLayout;
    row->setSpacing(1);
    row->addWidget(m_list);
    row->addWidget(m_details, 1);
    body()->addLayout(row, 1);
    m_details->setPlaceholderText(
        tr("Each try appears here. When a program fails, the model is shown the error and tries again."));

    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                if (m_list->hasFocus() && !chosen.isEmpty()) {
                    selectRow(chosen.first().top());
                }
            });
    connect(m_list, &QListView::pressed, this, [this](const QModelIndex& index) { selectRow(index.row()); });
    connect(m_tabs, &QTabBar::currentChanged, this, &AttemptsPane::refresh);
    connect(&attempts, &AttemptList::currentChanged, this, &AttemptsPane::refresh);
    connect(&attempts, &AttemptList::rowsInserted, this, &AttemptsPane::refresh);
    connect(&attempts, &AttemptList::modelReset, this, &AttemptsPane::refresh);
    connect(&attempts, &AttemptList::rowsRemoved, this, &AttemptsPane::refresh);
    refresh();
}

void AttemptsPane::sizeList() {
    m_list->setFixedWidth(fontMetrics().averageCharWidth() * 28);
}

void AttemptsPane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) {
        sizeList();
    }
}

void AttemptsPane::selectRow(int row) {
    if (row >= 0 && row < m_attempts.rowCount()) {
        m_attempts.select(m_attempts.entries()[row].id);
    }
}

void AttemptsPane::refresh() {
    const Entry* entry = m_attempts.current();
    const int row = entry == nullptr ? -1 : m_attempts.rowOf(entry->id);
    if (const QModelIndex index = m_attempts.index(row); index != m_list->currentIndex()) {
        m_list->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    }
    m_previous->setEnabled(row > 0);
    m_next->setEnabled(row + 1 < m_attempts.rowCount());
    m_discard->setEnabled(entry != nullptr && entry->isEdit);
    const int tab = m_tabs->currentIndex();
    // The question and the repair stand at the request's end.
    m_details->setRuns(entry == nullptr    ? Runs()
                       : tab == ResultTab  ? resultOf(*entry, m_attempts.isConcealed())
                       : tab == RequestTab ? requestOf(*entry)
                                           : changesOf(*entry),
                       tab == RequestTab);
}

} // namespace pal::ui
