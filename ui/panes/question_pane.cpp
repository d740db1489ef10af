#include "ui/panes/question_pane.h"

#include "ui/explain/question_marks.h"
#include "ui/panes/input_fields.h"

#include <QPlainTextEdit>

namespace pal::ui {

QuestionPane::QuestionPane(Session& session, Explanation& explanation)
    : Pane(tr("Question")), m_session(session), m_question(new QPlainTextEdit) {
    m_question->setObjectName("question");
    m_question->setAccessibleName(tr("Question"));
    m_question->setPlaceholderText(tr("Type a question, then press Ctrl+Enter."));
    m_question->setFrameShape(QFrame::NoFrame);
    m_question->setTabChangesFocus(true);
    m_question->setMinimumHeight(2 * fontMetrics().height());
    m_question->document()->setDocumentMargin(gap);
    QFont larger = font();
    larger.setPointSizeF(larger.pointSizeF() * 1.2);
    m_question->setFont(larger);
    setFocusProxy(m_question);
    auto* row = new QHBoxLayout;
    row->addWidget(m_question, 4);
    row->addWidget(new InputFields(session), 3);
    body()->addLayout(row, 1);

    new QuestionMarks(explanation, *m_question);
    // Beside the title, so that the question does not move while it is being typed.
    subtitle()->setObjectName("questionMessage");
    subtitle()->setColour(Colour::Fail);
    connect(&explanation, &Explanation::cannotFollow, subtitle(), &QLabel::setText);
    connect(&session, &Session::runRequested, subtitle(), &QLabel::clear);
    connect(m_question, &QPlainTextEdit::textChanged, subtitle(), &QLabel::clear);
    connect(m_question, &QPlainTextEdit::textChanged, this,
            [this] { m_session.setInput("question", m_question->toPlainText()); });
    connect(&session, &Session::inputsChanged, this, &QuestionPane::showInputs);
    connect(&session, &Session::inputRefused, this, [this](const QString& message) {
        subtitle()->setText(message);
        m_question->setFocus();
    });
}

void QuestionPane::showInputs() {
    if (const QString question = m_session.inputs().value("question"); question != m_question->toPlainText()) {
        // As an edit, so that Undo brings back what was typed.
        QTextCursor all(m_question->document());
        all.select(QTextCursor::Document);
        all.insertText(question);
    }
}

} // namespace pal::ui
