#include "ui/panes/question_pane.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace pal::ui {

QuestionPane::QuestionPane(Session& session)
    : Pane(tr("Question")), m_session(session), m_question(new QPlainTextEdit), m_form(new QFormLayout) {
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
    body()->addWidget(m_message);
    body()->addWidget(m_question, 1);
    body()->addLayout(m_form);

    connect(m_question, &QPlainTextEdit::textChanged, this, [this] {
        m_message->clear();
        m_session.setInput("question", m_question->toPlainText());
    });
    connect(&session, &Session::inputsChanged, this, &QuestionPane::showInputs);
    connect(&session.document, &TemplateDocument::analysed, this, &QuestionPane::offerFields);
    connect(&session, &Session::runRequested, m_message, &MessageBar::clear);
    connect(&session, &Session::inputRefused, this, [this](const QString& message) {
        m_message->say(MessageBar::Kind::Problem, message);
        m_question->setFocus();
    });
}

void QuestionPane::showInputs() {
    if (const QString question = m_session.inputs().value("question"); question != m_question->toPlainText()) {
        m_question->setPlainText(question);
    }
}

void QuestionPane::offerFields() {
    const Result<Template>& source = m_session.document.analysis().parsed;
    if (!source || source->inputs == m_fieldNames) {
        return;
    }
    m_fieldNames = source->inputs;
    while (m_form->rowCount() > 0) {
        m_form->removeRow(0);
    }
    const int margin = m_fieldNames.isEmpty() ? 0 : smallGap;
    m_form->setContentsMargins(2 * margin, margin, margin, margin);
    m_form->setSpacing(smallGap);
    for (const QString& name : std::as_const(m_fieldNames)) {
        auto* field = new QLineEdit;
        field->setMaxLength(maxInputCharacters + 1);
        field->setText(m_session.inputs().value(name));
        field->setObjectName("input:" + name);
        connect(field, &QLineEdit::textEdited, this,
                [this, name](const QString& text) { m_session.setInput(name, text); });
        m_form->addRow(name, field);
    }
}

} // namespace pal::ui
