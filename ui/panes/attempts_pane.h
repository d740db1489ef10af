#pragma once

#include "ui/session/session.h"
#include "ui/widgets/pane.h"

class QListView;
class QTabBar;

namespace pal::ui {

class TextView;

/// Each try, with its result, the request that was sent, and its changes from the try before.
class AttemptsPane : public Pane {
    Q_OBJECT

public:
    explicit AttemptsPane(AttemptList& attempts);

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_previous, m_next, m_discard}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void sizeList();
    void selectRow(int row);
    void refresh();

    AttemptList& m_attempts;
    QListView* m_list;
    QTabBar* m_tabs;
    TextView* m_details;
    QAction* m_previous;
    QAction* m_next;
    QAction* m_discard;
};

} // namespace pal::ui
