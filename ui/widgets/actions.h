#pragma once

#include "ui/theme/theme.h"

#include <QAction>

#include <functional>

class QMenu;
class QToolButton;

namespace pal::ui {

struct ActionSpec {
    const char* id;
    QString text;
    QString iconName;
    QList<QKeySequence> keys;
};

/// Menus, buttons, shortcuts and tests all use the one action, which tests find by its id.
QAction* makeAction(QWidget* owner, const ActionSpec& spec, std::function<void()> perform);
QToolButton* buttonFor(QAction* action, bool withText = false);
QToolButton* raisedButton(QAction* action);
QToolButton* menuButton(const QString& text, const QList<QAction*>& actions);
/// A null action is a separator.
void fillMenu(QMenu* menu, const QList<QAction*>& actions);

/// A tooltip that shows any text as it is, never as markup.
QString plainToolTip(const QString& text);

} // namespace pal::ui
