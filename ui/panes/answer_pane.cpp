#include "ui/panes/answer_pane.h"

#include "ui/widgets/actions.h"

#include <QApplication>
#include <QClipboard>
#include <QToolButton>

namespace pal::ui {
namespace {

QString describeSource(const QString& source) {
    const QString name = source.section(':', 1);
    return source.startsWith("var:")    ? AnswerPane::tr("from the variable “%1”").arg(name)
           : source.startsWith("call:") ? AnswerPane::tr("returned by %1()").arg(name)
           : source == "reply"          ? AnswerPane::tr("read from the reply")
           : source == "stdout"         ? AnswerPane::tr("the last line printed")
                                        : AnswerPane::tr("the last expression's value");
}

} // namespace

AnswerPane::AnswerPane(Session& session)
    : Pane(tr("Answer")), m_session(session),
      m_copy(makeAction(this, {"copyAnswer", tr("Copy &Answer"), "clipboard", {Qt::CTRL | Qt::SHIFT | Qt::Key_C}},
                        [this] {
                            QApplication::clipboard()->setText(
                                m_session.attempts.current()->attempt.execution.answer.value_or(QString()));
                        })),
      m_addExample(makeAction(
          this, {"addExample", tr("&Add This Solution as an Example"), "plus-lg", {Qt::CTRL | Qt::SHIFT | Qt::Key_A}},
          [this] { m_session.addAsExample(); })) {
    m_addExample->setIconText(tr("Add as example"));
    header()->addWidget(buttonFor(m_addExample, true));
    header()->addWidget(buttonFor(m_copy));
    m_answer->setObjectName("answer");
    m_caption->setObjectName("answerCaption");
    m_answer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (ElidedLabel* label : {m_answer, m_caption}) {
        label->setAlignment(Qt::AlignCenter);
        label->setContentsMargins(gap, 0, gap, label == m_caption ? smallGap : 0);
        label->setBackgroundRole(QPalette::Base);
        label->setAutoFillBackground(true);
        body()->addWidget(label, label == m_answer ? 1 : 0);
    }
    connect(&session.attempts, &AttemptList::currentChanged, this, &AnswerPane::refresh);
    connect(&session, &Session::inputsChanged, this, &AnswerPane::refresh);
    refresh();
}

void AnswerPane::refresh() {
    constexpr qsizetype maxCharacters = 1000;
    const Entry* entry = m_session.attempts.current();
    const bool answered = entry != nullptr && entry->stage == Entry::Stage::Done && entry->attempt.execution.answer;
    const Inputs asked = entry != nullptr ? entry->inputs : Inputs();
    const bool outdated = std::any_of(asked.keyBegin(), asked.keyEnd(), [&](const QString& name) {
        return asked[name].trimmed() != m_session.inputs().value(name).trimmed();
    });
    const QString answer = answered ? entry->attempt.execution.answer->left(maxCharacters).simplified() : QString();
    const QString shown = answered           ? (answer.isEmpty() ? tr("(empty text)") : answer)
                          : entry != nullptr ? entry->state()
                                             : "–";

    QFont large = font();
    large.setBold(answered);
    large.setPointSizeF(font().pointSizeF() * (!answered || shown.size() > 24 ? 1.4 : shown.size() > 12 ? 1.8 : 2.6));
    m_answer->setFont(large);
    m_answer->setText(shown);
    m_answer->setAccessibleName(tr("Answer: %1").arg(shown));
    // Green would claim that the answer is right, which nobody has checked.
    m_answer->setColour(entry == nullptr || outdated ? Colour::Muted : answered ? Colour::Text : entry->tint());
    m_caption->setColour(outdated ? Colour::Warning : Colour::Muted);
    m_caption->setText(outdated ? tr("for the question as it was before")
                       : answered && entry->votes > 0
                           ? tr("%1 of %2 samples gave this").arg(entry->votes).arg(entry->samples)
                       : answered ? describeSource(entry->attempt.execution.answerSource)
                                  : QString());
    subtitle()->setText(entry != nullptr ? entry->title() : QString());
    m_copy->setEnabled(answered);
    m_addExample->setEnabled(answered);
}

} // namespace pal::ui
