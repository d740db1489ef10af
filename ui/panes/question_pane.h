#pragma once

#include "ui/session/session.h"
#include "ui/widgets/pane.h"

class QPlainTextEdit;

namespace pal::ui {

class Explanation;

/// The question, and a field for each further input that the template declares.
class QuestionPane : public Pane {
    Q_OBJECT

public:
    QuestionPane(Session& session, Explanation& explanation);

private:
    void showInputs();

    Session& m_session;
    QPlainTextEdit* m_question;
};

} // namespace pal::ui
