#include "ui/widgets/actions.h"

#include <QMenu>
#include <QToolButton>

namespace pal::ui {

QAction* makeAction(QWidget* owner, const ActionSpec& spec, std::function<void()> perform) {
    auto* action = new QAction(spec.text, owner);
    action->setObjectName(spec.id);
    if (!spec.iconName.isEmpty()) {
        action->setIcon(icon(spec.iconName));
    }
    action->setShortcuts(spec.keys);
    if (!spec.keys.isEmpty()) {
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), spec.keys.first().toString(QKeySequence::NativeText)));
    }
    QObject::connect(action, &QAction::triggered, owner, std::move(perform));
    return action;
}

QToolButton* buttonFor(QAction* action, bool withText) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(action->iconText());
    button->setToolButtonStyle(withText ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    return button;
}

QToolButton* raisedButton(QAction* action) {
    QToolButton* button = buttonFor(action, true);
    button->setAutoRaise(false);
    return button;
}

QToolButton* menuButton(const QString& text, const QList<QAction*>& actions) {
    auto* button = new QToolButton;
    button->setText(text + ' ');
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    fillMenu(button->menu(), actions);
    return button;
}

void fillMenu(QMenu* menu, const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        if (action == nullptr) {
            menu->addSeparator();
        } else {
            menu->addAction(action);
        }
    }
}

QString plainToolTip(const QString& text) {
    constexpr qsizetype maxCharacters = 1500;
    return text.isEmpty() ? text
                          : "<p style='white-space:pre-wrap'>" + text.left(maxCharacters).toHtmlEscaped() + "</p>";
}

} // namespace pal::ui
