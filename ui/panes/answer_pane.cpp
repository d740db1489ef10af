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
    m_caption->setObjectName("answerCaption");
    m_answer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_caption->setAlignment(Qt::AlignCenter);
    m_caption->setContentsMargins(gap, 0, gap, smallGap);
    m_caption->setBackgroundRole(QPalette::Base);
    m_caption->setAutoFillBackground(true);
    body()->addWidget(m_answer, 1);
    body()->addWidget(m_caption);
    connect(&session.attempts, &AttemptList::currentChanged, this, &AnswerPane::refresh);
    connect(&session, &Session::inputsChanged, this, &AnswerPane::refresh);
    refresh();
}

void AnswerPane::refresh() {
    const Entry* entry = m_session.attempts.current();
    const bool isConcealed = m_session.attempts.isConcealed();
    const bool answered =
        entry != nullptr && entry->stage == Entry::Stage::Done && entry->attempt.execution.answer && !isConcealed;
    const bool outdated = entry != nullptr && !m_session.isAnsweredBy(*entry);
    m_answer->showEntry(entry, isConcealed, outdated);
    m_caption->setColour(outdated ? Colour::Warning : Colour::Muted);
    m_caption->setText(outdated      ? tr("for the question as it was before")
                       : isConcealed ? tr("hidden until it is revealed")
                       : answered && entry->votes > 0
                           ? tr("%1 of %2 samples gave this").arg(entry->votes).arg(entry->samples)
                       : answered ? describeSource(entry->attempt.execution.answerSource)
                                  : QString());
    subtitle()->setText(entry != nullptr ? entry->title() : QString());
    m_copy->setEnabled(answered);
    m_addExample->setEnabled(answered);
}

} // namespace pal::ui
