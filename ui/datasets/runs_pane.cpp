#include "ui/datasets/runs_pane.h"

#include "ui/datasets/desk.h"
#include "ui/datasets/parts.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

#include <QListView>
#include <QShortcut>
#include <QToolButton>

namespace pal::ui {

RunsPane::RunsPane(Desk& desk) : Pane(tr("Runs")) {
    RunList* runs = &desk.runs;
    QListView* list = makeRowList("runs", tr("Runs"), runs);
    TextLabel* empty = makeEmptyState();
    empty->setObjectName("runsEmpty");
    header()->addWidget(buttonFor(desk.actions.newRun, true));
    body()->addWidget(list, 1);
    body()->addWidget(empty, 1);
    list->hide();
    offerContextMenu(list, desk.actions.onRun());
    new QShortcut(QKeySequence::Delete, list, desk.actions.remove, &QAction::trigger, Qt::WidgetShortcut);

    connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, runs, [runs](const QItemSelection& chosen) {
        if (!chosen.isEmpty()) {
            runs->select(runs->all().at(chosen.first().top()).id);
        }
    });
    connect(&desk, &Desk::stateChanged, this, [=] {
        empty->setText(runs->isRead()
                           ? tr("No runs yet.\n\nThose that you start here or with palwb eval are listed here.")
                           : QString());
        empty->setVisible(runs->all().isEmpty());
        list->setVisible(!runs->all().isEmpty());
        if (const QModelIndex current = runs->index(runs->rowOf(runs->currentId())); !current.isValid()) {
            list->clearSelection();
        } else if (!list->selectionModel()->isSelected(current)) {
            list->setCurrentIndex(current);
        }
    });
}

} // namespace pal::ui
