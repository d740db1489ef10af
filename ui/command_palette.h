#pragma once

#include <QDialog>
#include <QStandardItemModel>

class QLineEdit;
class QMenuBar;
class QTreeView;

namespace pal::ui {

/// Finds and runs any command of the menus by a few of its letters, and shows each one's keys. It deletes itself.
class CommandPalette : public QDialog {
    Q_OBJECT

public:
    explicit CommandPalette(QMenuBar& menus);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Command {
        QAction* action;
        QString title;
        QString menu;
    };

    void gather(const QList<QAction*>& actions, const QString& menu);
    void filter(const QString& typed);
    void runCurrent();

    QLineEdit* m_typed;
    QTreeView* m_list;
    QStandardItemModel m_rows;
    QList<Command> m_commands;
    QList<Command> m_shown;
};

} // namespace pal::ui
