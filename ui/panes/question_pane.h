#pragma once

#include "ui/session/session.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/pane.h"

class QPlainTextEdit;

namespace pal::ui {

/// The question, and a field for each further input that the template declares.
class QuestionPane : public Pane {
    Q_OBJECT

public:
    explicit QuestionPane(Session& session);

private:
    void showInputs();

    Session& m_session;
    MessageBar* m_message = new MessageBar("questionMessage");
    QPlainTextEdit* m_question;
};

} // namespace pal::ui
