#include "ui/command_palette.h"

#include "ui/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QTimer>
#include <QTreeView>

namespace pal::ui {

CommandPalette::CommandPalette(QMenuBar& menus)
    : QDialog(menus.window(), Qt::Popup), m_typed(new QLineEdit), m_list(new QTreeView) {
    setObjectName("commandPalette");
    setAttribute(Qt::WA_DeleteOnClose);
    m_typed->setObjectName("commandSearch");
    m_typed->setAccessibleName(tr("Command"));
    m_typed->setPlaceholderText(tr("Type a command"));
    m_typed->installEventFilter(this);
    m_list->setObjectName("commandList");
    m_list->setAccessibleName(tr("Commands"));
    m_list->setModel(&m_rows);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_rows.setColumnCount(3);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* frame = new QFrame;
    frame->setFrameShape(QFrame::StyledPanel);
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins(gap, gap, gap, gap);
    column->addWidget(m_typed);
    column->addWidget(m_list);
    (new QVBoxLayout(this))->addWidget(frame);
    layout()->setContentsMargins({});
    resize(fontMetrics().averageCharWidth() * 95, fontMetrics().height() * 26);
    move(menus.mapToGlobal(QPoint((menus.width() - width()) / 2, menus.height())));
    m_typed->setFocus();

    gather(menus.actions(), {});
    filter({});
    connect(m_typed, &QLineEdit::textChanged, this, &CommandPalette::filter);
    connect(m_typed, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
    connect(m_list, &QTreeView::clicked, this, &CommandPalette::runCurrent);
}

void CommandPalette::gather(const QList<QAction*>& actions, const QString& menu) {
    for (QAction* action : actions) {
        const QString title = action->text().remove('&').replace('\t', ": ");
        if (const QMenu* inner = QMenu::menuInAction(action)) {
            gather(inner->actions(), title);
        } else if (!action->isSeparator() && action->isVisible()) {
            m_commands.append({action, title, menu});
        }
    }
}

void CommandPalette::filter(const QString& typed) {
    const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
    const auto holdsAll = [&](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    m_shown = m_commands;
    m_shown.removeIf([&](const Command& command) { return !holdsAll(command.title + ' ' + command.menu); });
    std::ranges::stable_sort(m_shown, std::greater(), [&](const Command& command) {
        return std::tuple(command.action->isEnabled(), command.title.startsWith(typed, Qt::CaseInsensitive),
                          holdsAll(command.title));
    });
    m_rows.setRowCount(0);
    for (const auto& [action, title, menu] : std::as_const(m_shown)) {
        const QList cells{new QStandardItem(title), new QStandardItem(menu),
                          new QStandardItem(action->shortcut().toString(QKeySequence::NativeText))};
        for (QStandardItem* cell : cells) {
            cell->setEnabled(action->isEnabled());
            cell->setSizeHint({fontMetrics().horizontalAdvance(cell->text()) + 2 * gap, fontMetrics().height() + gap});
        }
        cells[1]->setForeground(colour(Colour::Muted));
        cells[2]->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        m_rows.appendRow(cells);
    }
    m_list->setCurrentIndex(m_rows.index(0, 0));
}

bool CommandPalette::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    return moves ? QApplication::sendEvent(m_list, event) : QDialog::eventFilter(watched, event);
}

void CommandPalette::runCurrent() {
    if (const int row = m_list->currentIndex().row(); row >= 0 && m_shown[row].action->isEnabled()) {
        // Once the focus is back, since many commands act on what has it.
        QTimer::singleShot(0, m_shown[row].action, &QAction::trigger);
        close();
    }
}

} // namespace pal::ui
