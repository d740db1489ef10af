#include "ui/panes/answer_pane.h"

#include "ui/result/result_window.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QClipboard>
#include <QToolButton>

namespace pal::ui {
namespace {

QString describeSource(const Entry& entry) {
    constexpr qsizetype maxAnswerCharacters = 200;
    const Execution& execution = entry.attempt.execution;
    const QString& source = execution.answerSource;
    QString name = source.section(':', 1);
    if (!entry.attempt.response.isEmpty()) {
        return AnswerPane::tr("answer: %1").arg(abridged(*execution.answer, maxAnswerCharacters).simplified());
    }
    return name.contains(',')     ? AnswerPane::tr("from the variables %1").arg(name.replace(',', ", "))
           : source == "figure"   ? AnswerPane::tr("the figure that it drew")
           : source == "document" ? AnswerPane::tr("written by the model")
           : source == "stdout" && entry.environment.format != Format::Plain ? AnswerPane::tr("all that was printed")
           : source.startsWith("var:")  ? AnswerPane::tr("from the variable “%1”").arg(name)
           : source.startsWith("call:") ? AnswerPane::tr("returned by %1()").arg(name)
           : source == "reply"          ? AnswerPane::tr("read from the reply")
           : source == "stdout"         ? AnswerPane::tr("the last line printed")
           : source == "output"         ? AnswerPane::tr("what the script printed")
           : source == "query"          ? AnswerPane::tr("the last query's result")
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
          [this] { m_session.addAsExample(); })),
      m_openResult(makeAction(this,
                              {"openResult", tr("View the &Result"), "braces", {Qt::CTRL | Qt::SHIFT | Qt::Key_V}},
                              [this] { openResult(); })),
      m_resultButton(buttonFor(m_openResult, true)) {
    m_openResult->setIconText(tr("View"));
    header()->addWidget(m_resultButton);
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
                       : answered ? describeSource(*entry)
                                  : QString());
    subtitle()->setText(entry != nullptr ? entry->title() : QString());
    m_copy->setEnabled(answered);
    m_addExample->setEnabled(answered);
    const bool hasMore = entry != nullptr && !isConcealed && ResultWindow::isWorthOpening(*entry);
    m_openResult->setEnabled(answered || hasMore);
    m_resultButton->setVisible(hasMore);
}

void AnswerPane::openResult() {
    auto* result = findChild<ResultWindow*>();
    if (result == nullptr || !result->isVisible()) {
        delete result;
        result = new ResultWindow(m_session.attempts, this);
    }
    result->show();
    result->raise();
    result->activateWindow();
}

} // namespace pal::ui
