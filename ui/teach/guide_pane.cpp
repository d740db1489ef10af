#include "ui/teach/guide_pane.h"

#include "ui/teach/markdown_view.h"
#include "ui/widgets/actions.h"

#include <QToolButton>

namespace pal::ui {

GuidePane::GuidePane(Session& session)
    : Pane(tr("Lesson")),
      backAction(makeAction(this,
                            {"lessonBack", tr("&Back in the Lesson"), "chevron-left", {Qt::CTRL | Qt::Key_PageUp}},
                            [this] { showStep(m_index - 1); })),
      nextAction(makeAction(this,
                            {"lessonNext", tr("&Next in the Lesson"), "chevron-right", {Qt::CTRL | Qt::Key_PageDown}},
                            [this] {
                                m_session.isConcealed()                ? m_session.conceal(false)
                                : m_index + 1 < m_lesson->steps.size() ? showStep(m_index + 1)
                                                                       : finish(true);
                            })),
      leaveAction(makeAction(this, {"leaveLesson", tr("&Leave the Lesson"), "x-lg"}, [this] { finish(false); })),
      m_session(session), m_text(new MarkdownView("guideText", tr("The lesson's text"))),
      m_goLive(makeAction(this, {"goLive", tr("Go live"), "broadcast"},
                          [this] { m_isLive ? showStep(m_index) : m_session.run(); })) {
    setObjectName("guide");
    subtitle()->setObjectName("guidePosition");
    header()->addWidget(buttonFor(leaveAction));
    backAction->setIconText(tr("Back"));
    m_credit->setObjectName("guideCredit");
    m_credit->setWordWrap(true);
    m_credit->setMinimumWidth(1);
    m_credit->setContentsMargins(gap, smallGap, gap, 0);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(gap, smallGap, gap, gap);
    row->setSpacing(smallGap);
    row->addWidget(raisedButton(m_goLive));
    row->addStretch();
    row->addWidget(raisedButton(backAction));
    QToolButton* next = raisedButton(nextAction);
    emphasise(next);
    row->addWidget(next);
    setFocusProxy(next);
    body()->addWidget(m_text, 1);
    body()->addWidget(m_credit);
    body()->addLayout(row);

    connect(&session.attempts, &AttemptList::concealedChanged, this, &GuidePane::refresh);
    connect(&session.sideBySide, &SideBySide::changed, this, &GuidePane::refresh);
    connect(&session, &Session::comparingChanged, this, &GuidePane::refresh);
    connect(&session.solver, &Solver::busyChanged, this, &GuidePane::arrangeStep);
    connect(&session, &Session::modelAsked, this, [this] {
        m_isLive = true;
        refresh();
    });
    refresh();
}

void GuidePane::start(const Lesson& lesson) {
    m_lesson = lesson;
    showStep(0);
    setFocus();
}

void GuidePane::leave() {
    if (std::exchange(m_lesson, std::nullopt)) {
        m_session.comeBack();
        refresh();
        emit left();
    }
}

void GuidePane::finish(bool isAtEnd) {
    leave();
    emit finished(isAtEnd);
}

void GuidePane::showStep(qsizetype index) {
    m_index = index;
    m_isLive = false;
    m_isArranged = true;
    m_session.visit(m_lesson->steps[index]);
    m_isArranged = false;
    arrangeStep();
    refresh();
    emit stepShown(m_lesson->steps[index].view);
}

void GuidePane::arrangeStep() {
    if (!m_lesson || m_isLive || m_session.solver.isBusy() || std::exchange(m_isArranged, true)) {
        return;
    }
    const LessonStep& step = m_lesson->steps[m_index];
    if (const int id = m_session.attempts.entries().value(step.attempt - 1).id; id != 0) {
        m_session.attempts.select(id);
    }
    m_session.playback.goToLine(step.line);
}

void GuidePane::refresh() {
    setVisible(m_lesson.has_value());
    backAction->setEnabled(m_lesson && m_index > 0);
    nextAction->setEnabled(m_lesson.has_value());
    leaveAction->setEnabled(m_lesson.has_value());
    if (!m_lesson) {
        return;
    }
    const LessonStep& step = m_lesson->steps[m_index];
    const bool isConcealed = m_session.isConcealed();
    subtitle()->setText(tr("%1 of %2: %3").arg(m_index + 1).arg(m_lesson->steps.size()).arg(m_lesson->title));
    m_text->display(step.title, step.text, isConcealed ? QString() : step.reveal);
    nextAction->setIconText(isConcealed                            ? tr("Reveal")
                            : m_index + 1 < m_lesson->steps.size() ? tr("Next")
                                                                   : tr("Finish"));
    nextAction->setIcon(icon(isConcealed ? "eye" : "chevron-right"));
    m_goLive->setText(m_isLive ? tr("Recording") : tr("Go live"));
    m_goLive->setIcon(icon(m_isLive ? "arrow-counterclockwise" : "broadcast"));
    m_goLive->setToolTip(m_isLive
                             ? tr("Show the lesson's own replies again")
                             : tr("Ask the chosen model, with this step's template and the question as it stands"));
    m_credit->setText(m_isLive ? tr("Live: your model's reply may differ from the one that this text describes.")
                               : creditsOf({step}));
}

} // namespace pal::ui
