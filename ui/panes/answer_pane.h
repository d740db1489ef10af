#pragma once

#include "ui/panes/big_answer.h"
#include "ui/session/session.h"
#include "ui/widgets/pane.h"

class QToolButton;

namespace pal::ui {

/// The selected attempt's answer, large, with where it came from.
class AnswerPane : public Pane {
    Q_OBJECT

public:
    explicit AnswerPane(Session& session);

    [[nodiscard]] QAction* copyAction() const { return m_copy; }
    [[nodiscard]] QAction* resultAction() const { return m_openResult; }
    [[nodiscard]] QAction* addExampleAction() const { return m_addExample; }

private:
    void refresh();
    void openResult();

    Session& m_session;
    BigAnswer* m_answer = new BigAnswer("answer");
    ElidedLabel* m_caption = new ElidedLabel;
    QAction* m_copy;
    QAction* m_addExample;
    QAction* m_openResult;
    QToolButton* m_resultButton;
};

} // namespace pal::ui
