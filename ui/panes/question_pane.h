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
    QuestionPane(Session& session, const char* name);

    /// Marks the quantities, and tells why the program cannot follow one.
    void explainWith(Explanation& explanation);
    void addButtons(const QList<QAction*>& actions);

protected:
    void changeEvent(QEvent* event) override;

private:
    void sizeType();
    void makeRoom();
    void showInputs();

    Session& m_session;
    QPlainTextEdit* m_question;
};

} // namespace pal::ui
