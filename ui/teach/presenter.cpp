#include "ui/teach/presenter.h"

#include "ui/widgets/actions.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScreen>

namespace pal::ui {

Presenter::Presenter(Session& session, GuidePane& guide, QWidget& stage)
    : QObject(&stage),
      presentAction(makeAction(&stage, {"present", tr("&Presenter Mode"), "easel", {Qt::Key_F12}}, [] {})),
      m_session(session), m_guide(guide), m_stage(stage),
      m_hide(makeAction(&stage, {"hideAnswers", tr("&Hide Answers"), "eye-slash", {Qt::SHIFT | Qt::Key_F12}},
                        [this] { m_session.conceal(m_hide->isChecked()); })),
      m_reveal(makeAction(&stage, {"reveal", tr("&Reveal the Answers"), "eye", {Qt::CTRL | Qt::Key_F12}},
                          [this] { m_session.conceal(false); })),
      m_forward(makeAction(&stage, {"clickForward", tr("Clicker &Forward"), {}, {Qt::Key_PageDown}},
                           [this] { goForward(); })),
      m_back(makeAction(&stage, {"clickBack", tr("Clicker Bac&k"), {}, {Qt::Key_PageUp}}, [this] { goBack(); })) {
    presentAction->setIconText(tr("Present"));
    presentAction->setCheckable(true);
    m_hide->setCheckable(true);
    for (QAction* action : {m_reveal, m_forward, m_back}) {
        action->setEnabled(false);
    }
    connect(presentAction, &QAction::toggled, this, &Presenter::present);
    for (const auto signal : {&Session::modelAsked, &Session::reopened}) {
        connect(&session, signal, this, &Presenter::concealIfWanted);
    }
    connect(&guide, &GuidePane::stepShown, this, &Presenter::concealIfWanted);
    connect(&guide, &GuidePane::left, this, &Presenter::concealIfWanted);
    const auto offerReveal = [this] { m_reveal->setEnabled(m_session.isConcealed()); };
    connect(&session.attempts, &AttemptList::concealedChanged, this, offerReveal);
    connect(&session.sideBySide, &SideBySide::changed, this, offerReveal);
    connect(&session, &Session::comparingChanged, this, offerReveal);
}

void Presenter::present(bool isOn) {
    QWidget& window = *m_stage.window();
    QFont type;
    if (isOn) {
        // The same number of lines on any projector.
        constexpr double linesOnScreen = 34;
        const double scale = window.screen()->size().height() / linesOnScreen / window.fontMetrics().height();
        type.setPointSizeF(window.font().pointSizeF() * std::clamp(scale, 1.25, 3.0));
        qApp->installEventFilter(this);
    } else {
        qApp->removeEventFilter(this);
    }
    m_stage.setFont(type);
    window.setWindowState(window.windowState().setFlag(Qt::WindowFullScreen, isOn));
    m_forward->setEnabled(isOn);
    m_back->setEnabled(isOn);
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event) {
    // An editor with the focus would claim the clicker's keys.
    if (event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    const QKeySequence key(static_cast<QKeyEvent*>(event)->keyCombination());
    return key == m_forward->shortcut() || key == m_back->shortcut();
}

void Presenter::concealIfWanted() {
    if (m_hide->isChecked()) {
        m_session.conceal(true);
    }
}

void Presenter::goForward() {
    Playback& playback = m_session.playback;
    const QList<Contender*>& contenders = m_session.sideBySide.contenders();
    if (!m_showsSolutions) {
        emit wentOn();
    } else if (!m_session.isComparing() && playback.replay() && playback.step() + 1 < playback.replay()->trace.size()) {
        playback.goTo(playback.step() + 1);
    } else if (!m_session.isConcealed()) {
        m_guide.nextAction->trigger();
    } else if (m_session.isComparing()) {
        const auto isHidden = [](const Contender* contender) { return contender->attempts.isConcealed(); };
        (*std::ranges::find_if(contenders, isHidden))->attempts.conceal(false);
    } else {
        m_session.conceal(false);
    }
}

void Presenter::goBack() {
    Playback& playback = m_session.playback;
    if (m_showsSolutions && !m_session.isComparing() && playback.replay() && playback.step() > 0) {
        playback.goTo(playback.step() - 1);
    } else {
        m_guide.backAction->trigger();
    }
}

} // namespace pal::ui
