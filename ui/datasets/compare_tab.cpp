#include "ui/datasets/compare_tab.h"

#include "core/author/variant.h"
#include "core/eval/wording.h"
#include "ui/datasets/desk.h"
#include "ui/datasets/parts.h"
#include "ui/datasets/rows_table.h"
#include "ui/datasets/solution_pane.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/diff_view.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"

#include <QComboBox>
#include <QSplitter>
#include <QStackedLayout>
#include <QTableView>
#include <QToolButton>

namespace pal::ui {
namespace {

/// The run whose failures it holds, or else the nearest whole run with the same rows and model, an earlier one first.
/// A variant goes with the template that it was made from, and no other run goes with a variant.
RunId likeliestBaseline(const Run& run, const QList<Run>& all) {
    const QString source = nameVariedFrom(run.settings.templateName);
    const auto rank = [&](const Run& other) {
        const QString& name = other.settings.templateName;
        const bool isKin = source.isEmpty() ? nameVariedFrom(name).isEmpty() : name == source;
        return std::tuple(other.id == run.id, other.id != run.rerunOf, other.dataset != run.dataset, other.isPart(),
                          other.score.scored() == 0, other.modelName != run.modelName, !isKin, other.id > run.id,
                          std::abs(other.id - run.id));
    };
    return std::ranges::min(all, {}, rank).id;
}

class DiffPane final : public Pane {
public:
    DiffPane(const QString& title, QWidget* diff) : Pane(title) { body()->addWidget(diff, 1); }
};

} // namespace

CompareTab::CompareTab(Desk& desk)
    : m_desk(desk), m_other(new QComboBox), m_stack(new QStackedLayout(this)), m_empty(makeEmptyState()),
      m_conclusion(new TextLabel), m_reasoning(new TextLabel({}, Colour::Muted)),
      m_changed(new RowsTable(desk, "changedRows", RowsModel::Wording::Changes)),
      m_diff(new TextView("templateDiff", tr("Changes to the template"))),
      m_question(makeProseView("changedQuestion", tr("Question"))),
      m_before(new SolutionPane("programBefore", tr("Before"))),
      m_after(new SolutionPane("programAfter", tr("After"))) {
    m_other->setObjectName("otherRun");
    m_other->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_other->setMinimumContentsLength(40);
    auto* label = new QLabel(tr("A&gainst"));
    label->setBuddy(m_other);
    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins({});
    tools->addStretch(1);
    tools->addWidget(label);
    tools->addWidget(m_other, 4);
    m_empty->setObjectName("comparisonEmpty");
    m_stack->addWidget(m_empty);
    m_stack->addWidget(buildResult());
    setFocusProxy(m_changed);

    connect(m_other, &QComboBox::currentIndexChanged, this, [this] {
        m_chosen = m_other->currentData().toLongLong();
        compare();
    });
    connect(m_changed, &RowsTable::currentRowChanged, this, &CompareTab::showRow);
    connect(&desk.runs, &RunList::currentChanged, this, [this] { compareWith(0); });
    connect(&desk.runs, &RunList::changed, this, [this] { compareWith(m_chosen); });
    connect(&desk.runs, &RunList::currentUpdated, this, &CompareTab::compare);
}

QWidget* CompareTab::buildResult() {
    m_conclusion->setObjectName("conclusion");
    emphasise(m_conclusion, 1.25);
    m_reasoning->setObjectName("reasoning");
    m_reasoning->setWordWrap(true);
    m_reasoning->setMinimumWidth(1);
    auto* verdict = new QHBoxLayout;
    verdict->setContentsMargins(largeGap, gap, largeGap, gap);
    verdict->setSpacing(2 * largeGap);
    verdict->addWidget(m_conclusion);
    verdict->addWidget(m_reasoning, 1);
    for (int column = RowsModel::Answer; column < RowsModel::Count; ++column) {
        m_changed->view().setColumnHidden(column, column != RowsModel::Target);
    }
    for (SolutionPane* side : {m_before, m_after}) {
        const bool isBefore = side == m_before;
        const ActionSpec spec{isBefore ? "stepThroughBefore" : "stepThroughAfter", tr("Step through"),
                              "box-arrow-up-right"};
        side->header()->addWidget(
            buttonFor(makeAction(this, spec,
                                 [this, isBefore] {
                                     if (const RowPair pair = currentPair(); pair.after != 0) {
                                         isBefore ? emit m_desk.rowRequested(m_comparison.before.id, pair.before)
                                                  : emit m_desk.rowRequested(m_comparison.after.id, pair.after);
                                     }
                                 }),
                      true));
    }
    m_question->setFixedHeight(2 * fontMetrics().lineSpacing() + 2 * gap + 2);
    auto* row = new QWidget;
    auto* rowColumn = new QVBoxLayout(row);
    rowColumn->setContentsMargins({});
    rowColumn->setSpacing(0);
    rowColumn->addWidget(m_question);
    rowColumn->addWidget(makeSplitter("programsSplitter", Qt::Horizontal, {{m_before, 50}, {m_after, 50}}), 1);
    QSplitter* top = makeSplitter("changesSplitter", Qt::Horizontal,
                                  {{m_changed, 50}, {new DiffPane(tr("Changes to the template"), m_diff), 50}});
    auto* result = new QWidget;
    auto* column = new QVBoxLayout(result);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(verdict);
    column->addWidget(makeSplitter("compareSplitter", Qt::Vertical, {{top, 40}, {row, 60}}), 1);
    return result;
}

void CompareTab::showEvent(QShowEvent* /*event*/) {
    listOthers();
    compare();
}

void CompareTab::compareWith(RunId before) {
    m_chosen = before;
    if (isVisible()) {
        listOthers();
        if (m_other->currentData() != m_comparison.before.id || m_desk.runs.currentId() != m_comparison.after.id) {
            compare();
        }
    }
}

void CompareTab::listOthers() {
    const Run* run = m_desk.runs.current();
    if (run == nullptr) {
        return;
    }
    const QSignalBlocker quiet(m_other);
    // Items are reused, so that an open list stays open while a run goes on.
    int place = 0;
    for (const Run& other : m_desk.runs.all()) {
        if (other.id != run->id) {
            if (place == m_other->count()) {
                m_other->addItem({});
            }
            const auto accuracy = other.score.accuracy();
            m_other->setItemText(place,
                                 runTitle(other) + (accuracy ? " · " + percentText(accuracy->value) : QString()));
            m_other->setItemData(place++, other.id);
        }
    }
    while (m_other->count() > place) {
        m_other->removeItem(place);
    }
    const bool isChosen = m_other->findData(m_chosen) >= 0;
    m_other->setCurrentIndex(m_other->findData(isChosen ? m_chosen : likeliestBaseline(*run, m_desk.runs.all())));
    m_other->setEnabled(place > 0);
}

void CompareTab::compare() {
    const RunId before = m_other->currentData().toLongLong();
    const RunId after = m_desk.runs.currentId();
    m_isStale = m_isComparing;
    if (!isVisible() || after == 0 || m_isComparing) {
        return;
    }
    if (before == 0 || before != m_comparison.before.id || after != m_comparison.after.id) {
        m_empty->setText(before != 0 ? QString()
                                     : tr("There is no other run yet.\n\nChange the template on the Solve page, and "
                                          "rerun. The rows that your change fixed and broke then appear here."));
        m_stack->setCurrentWidget(m_empty);
    }
    if (before == 0) {
        return;
    }
    m_isComparing = true;
    whenDone(compareRuns(m_desk.store, before, after), m_comparing.begin(), [this](const Result<Comparison>& found) {
        m_isComparing = false;
        if (found) {
            showComparison(*found);
        } else {
            m_empty->setText(found.error().message);
            m_stack->setCurrentWidget(m_empty);
        }
        if (m_isStale) {
            compare();
        }
    });
}

void CompareTab::showComparison(const Comparison& comparison) {
    const bool isSamePair =
        comparison.before.id == m_comparison.before.id && comparison.after.id == m_comparison.after.id;
    m_comparison = comparison;
    m_stack->setCurrentIndex(1);
    m_conclusion->setText(comparison.conclusion);
    m_reasoning->setText((QStringList{comparison.reasoning} + comparison.notes).join(' '));
    m_diff->setRuns(comparison.templateDiff.isEmpty()
                        ? QList<TextView::Run>{{tr("Both runs used the same text."), Colour::Muted}}
                        : diffRuns(changesOnly(comparison.templateDiff)));
    // What a change broke is the more urgent news.
    QList<int> numbers;
    for (const RowPair& pair : comparison.broken + comparison.fixed) {
        numbers << pair.after;
    }
    m_changed->showRows(comparison.after.id, numbers, isSamePair ? RowsTable::Place::Keep : RowsTable::Place::Top,
                        tr("No row was fixed or broken."));
}

RowPair CompareTab::currentPair() const {
    const qsizetype place = m_changed->view().currentIndex().row();
    const qsizetype broken = m_comparison.broken.size();
    return place < broken ? m_comparison.broken.value(place) : m_comparison.fixed.value(place - broken);
}

void CompareTab::showRow() {
    const std::stop_token unwanted = m_loadingRow.begin();
    const RowPair pair = currentPair();
    if (pair.after == 0) {
        m_question->setRuns({});
        m_before->clear();
        m_after->clear();
        return;
    }
    for (const auto& [side, run, number] :
         {std::tuple{m_before, m_comparison.before.id, pair.before}, {m_after, m_comparison.after.id, pair.after}}) {
        whenDone(m_desk.store.row(run, number), unwanted, [this, side = side, run = run](const Result<RowDetail>& row) {
            if (!row) {
                side->clear();
                m_desk.complainOfRows(row.error().message);
                return;
            }
            const RowSummary& summary = row->summary;
            const QString what = summary.answer.isEmpty() ? causeTitle(summary.cause) : summary.answer;
            side->showRow(*row, tr("Run %1 · %2: %3").arg(QString::number(run), verdictTitle(summary.verdict), what),
                          colourOf(summary.verdict));
            m_question->setRuns(inputsOf(row->row));
            SolutionPane::markChanges(*m_before, *m_after);
        });
    }
}

} // namespace pal::ui
