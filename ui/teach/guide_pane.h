#pragma once

#include "ui/session/session.h"
#include "ui/widgets/pane.h"

namespace pal::ui {

class MarkdownView;

/// Leads through a lesson beside the real panes. It is hidden while there is none.
class GuidePane : public Pane {
    Q_OBJECT

public:
    explicit GuidePane(Session& session);

    void start(const Lesson& lesson);
    /// Gives the user's own work back.
    void leave();
    [[nodiscard]] const std::optional<Lesson>& lesson() const { return m_lesson; }

    QAction* const backAction;
    QAction* const nextAction; ///< Reveals what is hidden, or else goes on.
    QAction* const leaveAction;

signals:
    void stepShown(pal::LessonStep::View view);
    void left();
    /// By the learner's own wish, who now wants the list.
    void finished(bool isAtEnd);

private:
    void showStep(qsizetype index);
    void finish(bool isAtEnd);
    void arrangeStep();
    void refresh();

    Session& m_session;
    std::optional<Lesson> m_lesson;
    qsizetype m_index = 0;
    bool m_isArranged = true;
    bool m_isLive = false;
    MarkdownView* m_text;
    TextLabel* m_credit = new TextLabel({}, Colour::Muted);
    QAction* m_goLive;
};

} // namespace pal::ui
