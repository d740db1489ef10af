#pragma once

#include "ui/session/session.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/pane.h"

#include <set>

class QStackedWidget;

namespace pal::ui {

class Explanation;
class FindBar;
class ProgramEditor;
class TextView;

/// The selected attempt's program, editable, or the reply that it was taken from.
class ProgramPane : public Pane {
    Q_OBJECT

public:
    ProgramPane(Session& session, Explanation& explanation);

    [[nodiscard]] QList<QAction*> runActions() const { return {m_runAgain}; }
    [[nodiscard]] QList<QAction*> debugActions() const { return m_debugActions; }
    [[nodiscard]] QList<QAction*> viewActions() const { return {m_showReply}; }
    [[nodiscard]] FindBar* findBar() const { return m_findBar; }

private:
    void addDebugActions();
    void runTo(const std::set<int>& lines, debug::Direction direction, bool orToEnd);
    void showEntry();
    void showText(const Entry* entry);
    void showStep();
    void showOrigin();

    Session& m_session;
    ProgramEditor* m_editor;
    FindBar* m_findBar;
    TextView* m_reply;
    QStackedWidget* m_views;
    MessageBar* m_message = new MessageBar("programMessage");
    ElidedLabel* m_preloaded = new ElidedLabel;
    QAction* m_runAgain;
    QAction* m_showReply;
    QAction* m_showOrigin = nullptr;
    QList<QAction*> m_debugActions;
    QList<QAction*> m_moves;
    int m_shownId = 0;
    bool m_loading = false;
    bool m_typing = false;
    bool m_showsProse = false;
};

} // namespace pal::ui
