#include "ui/datasets/groups_pane.h"

#include "core/eval/wording.h"
#include "ui/datasets/desk.h"
#include "ui/datasets/parts.h"
#include "ui/widgets/actions.h"

#include <QEvent>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QTreeWidget>

namespace pal::ui {
namespace {

QList<GroupsPane::Group> groupsOf(const Score& score) {
    QList<GroupsPane::Group> groups{{GroupsPane::tr("All rows"), score.total, RowQuery()}};
    if (const int failures = score.scored() - score.count(Verdict::Right); failures > 0) {
        groups.append({GroupsPane::tr("All failures"), failures, RowQuery{{Verdict::Wrong, Verdict::Failed}}});
    }
    for (const auto& [verdict, rows] : score.verdicts.asKeyValueRange()) {
        if (rows > 0) {
            groups.append({verdictTitle(verdict), rows, RowQuery{{verdict}}, iconOf(verdict)});
        }
    }
    if (score.hasHints()) {
        groups.append({GroupsPane::tr("Wrong, by hint")});
        for (const auto& [kind, rows] : score.hints) {
            groups.append({hintGroupTitle(kind), rows, RowQuery{.verdicts = {Verdict::Wrong}, .hint = kind}});
        }
    }
    if (!score.causes.isEmpty()) {
        groups.append({GroupsPane::tr("By cause")});
    }
    for (const auto& [cause, rows] : score.causes) {
        groups.append({causeTitle(cause), rows, RowQuery{.cause = cause}});
    }
    return groups;
}

} // namespace

GroupsPane::GroupsPane(Desk& desk) : Pane(tr("Groups")), m_desk(desk), m_list(new QTreeWidget) {
    m_list->setObjectName("groups");
    m_list->setAccessibleName(tr("Groups of rows"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setItemDelegate(new QuietSelection(m_list));
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    body()->addWidget(m_list, 1);

    const auto choose = [this](QTreeWidgetItem* item) {
        const Group group = m_groups.value(m_list->indexOfTopLevelItem(item));
        if (!m_isFilling && group.filter) {
            emit m_desk.filterRequested(*group.filter, group.title);
        }
    };
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, [this, choose] { choose(m_list->currentItem()); });
    connect(m_list, &QTreeWidget::itemClicked, this, choose);
    connect(&desk, &Desk::filterRequested, this, [this](const RowQuery& filter) {
        m_filter = filter;
        showFilter();
    });
    connect(&desk.runs, &RunList::currentUpdated, this, &GroupsPane::fill);
    connect(&desk.runs, &RunList::currentChanged, this, [this] {
        fill();
        if (m_list->selectedItems().isEmpty()) {
            emit m_desk.filterRequested({}, {});
        }
    });
}

void GroupsPane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        fill();
    }
}

void GroupsPane::fill() {
    const QScopedValueRollback filling(m_isFilling, true);
    const Run* run = m_desk.runs.current();
    m_groups = run != nullptr ? groupsOf(run->score) : QList<Group>();
    // Items are reused, so that the list keeps its place while a run goes on.
    while (m_list->topLevelItemCount() > m_groups.size()) {
        delete m_list->topLevelItem(m_list->topLevelItemCount() - 1);
    }
    for (int place = 0; place < m_groups.size(); ++place) {
        const Group& group = m_groups.at(place);
        auto* item = place < m_list->topLevelItemCount() ? m_list->topLevelItem(place) : new QTreeWidgetItem(m_list);
        item->setText(0, group.title);
        item->setToolTip(0, plainToolTip(group.title));
        item->setIcon(0, group.sign);
        item->setSizeHint(0, {1, fontMetrics().height() + (group.filter ? smallGap + 2 : largeGap)});
        item->setForeground(0, group.filter ? QBrush() : colour(Colour::Muted));
        item->setText(1, group.filter ? countText(group.rows) : QString());
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setFlags(group.filter ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags);
    }
    showFilter();
}

void GroupsPane::showFilter() {
    const QScopedValueRollback filling(m_isFilling, true);
    const auto group = std::ranges::find(m_groups, std::optional(m_filter), &Group::filter);
    m_list->setCurrentItem(m_list->topLevelItem(static_cast<int>(group - m_groups.begin())));
}

} // namespace pal::ui
