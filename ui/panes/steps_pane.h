#pragma once

#include "ui/session/session.h"
#include "ui/steps/step_rows.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/pane.h"

class QListView;
class QStackedWidget;
class QTabBar;

namespace pal::ui {

class Explanation;
class Inspector;

/// Steps through the selected attempt's run, forwards and backwards. Its other tabs line the run up, and sweep it.
class StepsPane : public Pane {
    Q_OBJECT

public:
    StepsPane(Session& session, Explanation& explanation);

    [[nodiscard]] LessonStep::View view() const;
    void showView(LessonStep::View view);

    [[nodiscard]] QList<QAction*> menuActions() const { return m_menuActions; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QHBoxLayout* makeControls();
    void showReplay();
    void showStep();

    Session& m_session;
    StepRows m_rows;
    QListView* m_list;
    Inspector* m_inspector;
    QStackedWidget* m_pages;
    QTabBar* m_tabs;
    TextLabel* m_empty = makeEmptyState();
    MessageBar* m_message = new MessageBar("stepsMessage");
    QTimer m_staleDelay;
    QList<QAction*> m_menuActions;
    /// Each move, and whether it can act at the present step.
    std::vector<std::pair<QAction*, std::function<bool()>>> m_moves;
};

} // namespace pal::ui
