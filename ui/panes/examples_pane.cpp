#include "ui/panes/examples_pane.h"

#include "core/author/example_edits.h"
#include "ui/authoring/example_rows.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

#include <QInputDialog>
#include <QListView>
#include <QToolButton>

namespace pal::ui {
namespace {

enum RowAction : std::uint8_t { Up, Down, Switch, Expect, Delete };

} // namespace

ExamplesPane::ExamplesPane(Session& session)
    : Pane(tr("Examples")), m_document(session.document), m_checks(session.checks), m_rows(new ExampleRows(this)),
      m_list(makeRowList("exampleList", tr("Examples"), m_rows)),
      m_add(makeAction(this, {"newExample", tr("&New Example"), "plus-lg", {Qt::CTRL | Qt::SHIFT | Qt::Key_N}},
                       [&session] { session.addExample(addingBlank(session.document.text())); })) {
    constexpr auto both = Qt::CTRL | Qt::ALT;
    m_rowActions = {
        makeAction(this, {"exampleUp", tr("Move Example &Up"), "arrow-up", {Qt::ALT | Qt::SHIFT | Qt::Key_Up}},
                   [this] { move(currentRow(), currentRow() - 1); }),
        makeAction(this, {"exampleDown", tr("Move Example &Down"), "arrow-down", {Qt::ALT | Qt::SHIFT | Qt::Key_Down}},
                   [this] { move(currentRow(), currentRow() + 1); }),
        makeAction(this, {"switchExample", tr("Switch Example &Off or On"), "toggle-on", {Qt::CTRL | Qt::Key_Slash}},
                   [this] {
                       change(currentRow(), currentRow(),
                              [](const QStringList& lines, const QList<Example>&, const Example& chosen) {
                                  return switching(lines, chosen, !chosen.enabled);
                              });
                   }),
        makeAction(this, {"expectAnswer", tr("State Example's &Expected Answer…"), "bullseye", {both | Qt::Key_E}},
                   [this] { askExpected(); }),
        makeAction(this, {"deleteExample", tr("De&lete Example"), "trash", {Qt::CTRL | Qt::SHIFT | Qt::Key_K}}, [this] {
            change(currentRow(), currentRow(),
                   [](const QStringList&, const QList<Example>&, const Example& chosen) { return deleting(chosen); });
        })};
    for (QAction* action : menuActions()) {
        header()->addWidget(buttonFor(action));
    }
    subtitle()->setObjectName("examplesSummary");
    setFocusProxy(m_list);
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addActions(menuActions());
    m_empty->setText(tr("No examples yet. Add one here, or solve a question and choose Add as example."));
    body()->addWidget(m_message);
    body()->addWidget(m_list, 1);
    body()->addWidget(m_empty, 1);

    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
        enableActions();
        const auto& results = m_checks.report().examples;
        if (currentRow() >= 0 && m_list->hasFocus() && m_checks.isCurrent()) {
            emit m_document.lineRequested(static_cast<int>(results.value(currentRow()).example.lines.first + 1), false);
        }
    });
    connect(m_list, &QListView::activated, this, [this](const QModelIndex& row) {
        emit m_document.lineRequested(
            static_cast<int>(m_checks.report().examples.value(row.row()).example.replyLine + 1), true);
    });
    connect(m_rows, &ExampleRows::moveRequested, this, &ExamplesPane::move, Qt::QueuedConnection);
    connect(&m_checks, &TemplateChecks::reported, this, &ExamplesPane::showReport);
    connect(&m_document, &TemplateDocument::cursorMoved, this, &ExamplesPane::selectLine);
    connect(&m_document, &TemplateDocument::changed, m_message, &MessageBar::clear);
    connect(&m_document, &TemplateDocument::pastChanged, this, [this] {
        setEnabled(!m_document.past());
        enableActions();
    });
    // So that the new example is selected, as the one with the cursor.
    connect(m_rows, &ExampleRows::rowsInserted, this, [this] {
        if (m_list->hasFocus()) {
            emit m_document.lineRequested(m_cursorLine, true);
        }
    });
    connect(&session, &Session::exampleRefused, this,
            [this](const QString& message) { m_message->say(MessageBar::Kind::Problem, message); });
    showReport();
}

int ExamplesPane::currentRow() const {
    return m_list->currentIndex().row();
}

void ExamplesPane::change(int row, int rowAfter, const Change& editOf) {
    const QStringList lines = splitLines(m_document.text());
    const QList<Example> all = findExamples(lines).all;
    if (row < 0 || rowAfter < 0 || std::max(row, rowAfter) >= all.size()) {
        return;
    }
    m_document.revise(editOf(lines, all, all[row]));
    const QList<Example> now = findExamples(splitLines(m_document.text())).all;
    if (const auto last = static_cast<int>(now.size() - 1); last >= 0) {
        m_list->setCurrentIndex(m_rows->index(std::min(rowAfter, last)));
        emit m_document.lineRequested(static_cast<int>(now[std::min(rowAfter, last)].lines.first + 1), false);
    }
}

void ExamplesPane::move(int row, int toRow) {
    if (row != toRow) {
        change(row, toRow, [toRow](const QStringList& lines, const QList<Example>& all, const Example& chosen) {
            return moving(lines, chosen.lines, all[toRow].lines);
        });
    }
}

void ExamplesPane::askExpected() {
    const int row = currentRow();
    const auto [example, state, summary] = m_checks.report().examples.value(row);
    bool accepted = false;
    const QString answer = QInputDialog::getText(
        this, tr("Expected Answer"), tr("The answer that this example must give. It is never sent to the model."),
        QLineEdit::Normal, example.expected.value_or(state == ExampleResult::State::Passed ? summary : QString()),
        &accepted);
    if (accepted) {
        change(row, row, [&](const QStringList&, const QList<Example>&, const Example& chosen) {
            return expecting(chosen, answer);
        });
    }
}

void ExamplesPane::showReport() {
    using enum ExampleResult::State;
    const QList<ExampleResult>& results = m_checks.report().examples;
    m_rows->show(results);
    m_list->setVisible(!results.isEmpty());
    m_empty->setVisible(results.isEmpty());
    const auto count = [&](ExampleResult::State state) {
        return std::ranges::count(results, state, &ExampleResult::state);
    };
    subtitle()->setText(results.isEmpty() ? QString()
                                          : tr("%1 of %2 pass").arg(count(Passed)).arg(results.size() - count(Off)));
    subtitle()->setColour(count(Failed) > 0 ? Colour::Fail : Colour::Muted);
    selectLine(m_cursorLine);
    enableActions();
}

void ExamplesPane::selectLine(int line) {
    m_cursorLine = line;
    const QList<ExampleResult>& results = m_checks.report().examples;
    if (m_checks.isCurrent() && !m_list->hasFocus()) {
        const auto found = std::ranges::find_if(
            results, [line](const ExampleResult& result) { return result.example.lines.contains(line - 1); });
        m_list->selectionModel()->setCurrentIndex(m_rows->index(static_cast<int>(found - results.begin())),
                                                  QItemSelectionModel::ClearAndSelect);
    }
}

void ExamplesPane::enableActions() {
    const int row = m_document.past() ? -1 : currentRow();
    for (QAction* action : std::as_const(m_rowActions)) {
        action->setEnabled(row >= 0);
    }
    m_rowActions[Up]->setEnabled(row > 0);
    m_rowActions[Down]->setEnabled(row >= 0 && row + 1 < m_rows->rowCount());
    m_rowActions[Switch]->setIcon(
        icon(row < 0 || m_checks.report().examples.value(row).example.enabled ? "toggle-on" : "toggle-off"));
}

} // namespace pal::ui
