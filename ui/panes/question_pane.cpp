#include "ui/panes/question_pane.h"

#include "ui/explain/question_marks.h"
#include "ui/panes/input_fields.h"
#include "ui/widgets/actions.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QPlainTextEdit>
#include <QToolButton>

namespace pal::ui {

QuestionPane::QuestionPane(Session& session, const char* name)
    : Pane(tr("Question")), m_session(session), m_question(new QPlainTextEdit) {
    m_question->setObjectName(name);
    m_question->setAccessibleName(tr("Question"));
    m_question->setPlaceholderText(tr("Type a question, then press Ctrl+Enter."));
    m_question->setFrameShape(QFrame::NoFrame);
    m_question->setTabChangesFocus(true);
    m_question->document()->setDocumentMargin(gap);
    sizeType();
    setFocusProxy(m_question);
    auto* row = new QHBoxLayout;
    row->addWidget(m_question, 4);
    row->addWidget(new InputFields(session), 3);
    body()->addLayout(row, 1);

    // Beside the title, so that the question does not move while it is being typed.
    subtitle()->setObjectName(QByteArray(name) + "Message");
    subtitle()->setColour(Colour::Fail);
    connect(&session, &Session::runRequested, subtitle(), &QLabel::clear);
    connect(m_question, &QPlainTextEdit::textChanged, subtitle(), &QLabel::clear);
    connect(m_question, &QPlainTextEdit::textChanged, this,
            [this] { m_session.setInput("question", m_question->toPlainText()); });
    connect(&session, &Session::inputsChanged, this, &QuestionPane::showInputs);
    connect(&session, &Session::inputsReplaced, this, [this] { m_question->document()->clearUndoRedoStacks(); });
    connect(m_question->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &QuestionPane::makeRoom);
    connect(&session, &Session::inputRefused, this, [this](const QString& message) {
        subtitle()->setText(message);
        if (isVisible()) {
            m_question->setFocus();
        }
    });
    showInputs();
    makeRoom();
}

void QuestionPane::explainWith(Explanation& explanation) {
    new QuestionMarks(explanation, *m_question);
    connect(&explanation, &Explanation::cannotFollow, subtitle(), &QLabel::setText);
}

void QuestionPane::addButtons(const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        header()->addWidget(buttonFor(action, true));
    }
}

void QuestionPane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) {
        sizeType();
    }
}

void QuestionPane::sizeType() {
    QFont larger;
    larger.setPointSizeF(font().pointSizeF() * 1.2);
    m_question->setFont(larger);
}

void QuestionPane::makeRoom() {
    constexpr int mostLines = 4;
    const int lines = std::clamp(m_question->document()->lineCount(), 1, mostLines);
    m_question->setMinimumHeight(lines * m_question->fontMetrics().lineSpacing() + 2 * gap + smallGap);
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
