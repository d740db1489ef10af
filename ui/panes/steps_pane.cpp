#include "ui/panes/steps_pane.h"

#include "core/prompt/language.h"
#include "core/trace/language.h"
#include "core/trace/step.h"
#include "ui/explain/line_up_view.h"
#include "ui/explain/sweep_view.h"
#include "ui/steps/inspector.h"
#include "ui/steps/timeline_slider.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"
#include "ui/widgets/splitter.h"

#include <QKeyEvent>
#include <QListView>
#include <QScrollBar>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

#include <array>

namespace pal::ui {

using debug::Direction;
using debug::Timeline;

using View = LessonStep::View;

namespace {

constexpr std::array tabViews{View::Steps, View::LineUp, View::Sweep};

} // namespace

StepsPane::StepsPane(Session& session, Explanation& explanation)
    : Pane(tr("Steps")), m_session(session), m_rows(session.playback),
      m_list(makeRowList("stepList", tr("Steps"), &m_rows)),
      m_inspector(new Inspector(session.playback, session.sandbox)), m_pages(new QStackedWidget),
      m_tabs(makeTabs("stepsTabs", {tr("Trace"), tr("Line up"), tr("Sweep")})) {
    subtitle()->setObjectName("stepPosition");
    m_empty->setObjectName("noSteps");
    setFocusProxy(m_list);
    m_list->installEventFilter(this);

    QSplitter* splitter = makeSplitter("stepsSplitter", Qt::Vertical, {{m_list, 48}, {m_inspector, 52}});
    auto* stepping = new QWidget;
    auto* column = new QVBoxLayout(stepping);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeControls());
    column->addWidget(new TimelineSlider(session.playback));
    column->addWidget(m_message);
    column->addWidget(splitter, 1);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(stepping);
    auto* views = new QStackedWidget;
    views->addWidget(m_pages);
    views->addWidget(new LineUpView(session, explanation));
    views->addWidget(new SweepView(session, explanation));
    header()->addWidget(m_tabs);
    body()->addWidget(views, 1);
    m_tabs->setTabToolTip(1, tr("Find the first step where the program parts from a worked solution"));
    m_tabs->setTabToolTip(2, tr("Plot the answer as one number of the question changes"));
    connect(m_tabs, &QTabBar::currentChanged, this, [this, views](int index) {
        views->setCurrentIndex(index);
        setFocusProxy(index == 0 ? m_list : views->currentWidget());
    });
    const auto toggling = [this](const ActionSpec& spec, View wanted) {
        return makeAction(this, spec, [this, wanted] {
            showView(view() == wanted && isVisible() ? View::Steps : wanted);
            setFocus();
        });
    };
    m_menuActions << nullptr
                  << toggling({"lineUp", tr("L&ine Up with a Worked Solution"), {}, {Qt::CTRL | Qt::Key_J}},
                              View::LineUp)
                  << toggling({"sweep", tr("Swee&p a Number"), {}, {Qt::CTRL | Qt::Key_T}}, View::Sweep);

    // Queued, since going to a folded step rebuilds the list under the click.
    connect(m_list, &QListView::pressed, this, [this](const QModelIndex& row) {
        QTimer::singleShot(0, this, [this, step = m_rows.stepFor(row)] { m_session.playback.goTo(step); });
    });
    // An earlier program's steps may stay while the edit runs, but not once that takes long enough to notice.
    m_staleDelay.setSingleShot(true);
    m_staleDelay.setInterval(500);
    connect(&m_staleDelay, &QTimer::timeout, this, [this] {
        if (m_session.playback.isStale()) {
            m_empty->setText(tr("Running your edit…"));
            subtitle()->clear();
            m_pages->setCurrentIndex(0);
        }
    });
    connect(&session.playback, &Playback::replayChanged, this, &StepsPane::showReplay);
    connect(&session.playback, &Playback::stepChanged, this, &StepsPane::showStep);
    showReplay();
    showStep();
}

View StepsPane::view() const {
    return tabViews.at(static_cast<std::size_t>(m_tabs->currentIndex()));
}

void StepsPane::showView(View view) {
    const auto* tab = std::ranges::find(tabViews, view);
    m_tabs->setCurrentIndex(tab == tabViews.end() ? 0 : static_cast<int>(tab - tabViews.begin()));
}

QHBoxLayout* StepsPane::makeControls() {
    Playback& playback = m_session.playback;
    const auto move = [&](const ActionSpec& spec, Direction direction,
                          Timeline::Move (Timeline::*find)(std::size_t, Direction) const) {
        QAction* action = makeAction(this, spec, [&playback, direction, find] {
            const Replay& replay = *playback.replay();
            playback.goTo(find == nullptr ? replay.timeline.end(direction)
                                          : (replay.timeline.*find)(playback.step(), direction));
        });
        m_moves.emplace_back(action, [&playback, direction, needsCall = find == &Timeline::out] {
            const Replay& replay = *playback.replay();
            return replay.timeline.into(playback.step(), direction) &&
                   (!needsCall || replay.trace.mark(playback.step()).depth > 0);
        });
        return action;
    };
    using enum Direction;
    QAction* first =
        move({"firstStep", tr("&First Step"), "chevron-bar-left", {Qt::ALT | Qt::Key_Home}}, Back, nullptr);
    QAction* back =
        move({"stepBack", tr("Step &Back"), "chevron-left", {Qt::SHIFT | Qt::Key_F7, Qt::ALT | Qt::Key_Left}}, Back,
             &Timeline::into);
    QAction* into =
        move({"stepInto", tr("&Step Forward, Into Calls"), "chevron-right", {Qt::Key_F7, Qt::ALT | Qt::Key_Right}},
             Forward, &Timeline::into);
    QAction* last =
        move({"lastStep", tr("Las&t Step"), "chevron-bar-right", {Qt::ALT | Qt::Key_End}}, Forward, nullptr);
    QAction* backOver =
        move({"backOver", tr("Step Back Over Calls"), "arrow-counterclockwise", {Qt::SHIFT | Qt::Key_F6}}, Back,
             &Timeline::over);
    QAction* over =
        move({"stepOver", tr("Step &Over Calls"), "arrow-clockwise", {Qt::Key_F6}}, Forward, &Timeline::over);
    QAction* backOut =
        move({"backOut", tr("Step Back Out of This Call"), "box-arrow-up-left", {Qt::SHIFT | Qt::Key_F8}}, Back,
             &Timeline::out);
    QAction* out =
        move({"stepOut", tr("Step O&ut of This Call"), "box-arrow-up-right", {Qt::Key_F8}}, Forward, &Timeline::out);

    QAction* fold = makeAction(this, {"foldLoops", tr("Fol&d Loops")}, [] {});
    fold->setIconText(tr("Fold loops"));
    fold->setCheckable(true);
    fold->setChecked(true);
    connect(fold, &QAction::toggled, this, [this](bool on) {
        m_rows.setFolding(on);
        showStep();
    });
    QAction* evaluate = makeAction(this, {"evaluate", tr("&Evaluate an Expression"), {}, {Qt::CTRL | Qt::Key_I}},
                                   [this] { m_inspector->focusExpression(); });
    m_moves.emplace_back(evaluate, [&playback] { return isPython(playback.replay()->trace); });
    m_menuActions = {into, over, out, nullptr, back, backOver, backOut, nullptr, first, last, nullptr, fold, evaluate};

    auto* row = new QHBoxLayout;
    row->setContentsMargins(smallGap, 2, smallGap, 2);
    row->setSpacing(0);
    for (const QList<QAction*>& group : {QList{first, back, into, last}, QList{backOver, over}, QList{backOut, out}}) {
        for (QAction* action : group) {
            row->addWidget(buttonFor(action));
        }
        row->addSpacing(largeGap);
    }
    row->addStretch();
    row->addWidget(buttonFor(fold, true));
    return row;
}

bool StepsPane::eventFilter(QObject* /*watched*/, QEvent* event) {
    // In the list, the arrow keys move through steps, not rows, so that folds open on the way.
    Playback& playback = m_session.playback;
    if (event->type() != QEvent::KeyPress || !playback.replay()) {
        return false;
    }
    const std::size_t last = playback.replay()->trace.size() - 1;
    const std::size_t now = playback.step();
    constexpr std::size_t page = 10;
    const QHash<int, std::size_t> targets{{Qt::Key_Up, now - 1},
                                          {Qt::Key_Left, now - 1},
                                          {Qt::Key_Down, now + 1},
                                          {Qt::Key_Right, now + 1},
                                          {Qt::Key_Space, now + 1},
                                          {Qt::Key_Home, 0},
                                          {Qt::Key_End, last},
                                          {Qt::Key_PageUp, now - std::min(now, page)},
                                          {Qt::Key_PageDown, std::min(last, now + page)}};
    const auto target = targets.find(static_cast<QKeyEvent*>(event)->key());
    if (target != targets.end()) {
        playback.goTo(*target);
    }
    return target != targets.end();
}

void StepsPane::showReplay() {
    const auto& replay = m_session.playback.replay();
    const Entry* entry = m_session.attempts.current();
    const bool done = entry != nullptr && entry->stage == Entry::Stage::Done;
    const auto recorded = done ? entry->attempt.execution.trace : nullptr;
    m_pages->setCurrentIndex(replay ? 1 : 0);
    m_empty->setText(!done
                         ? tr("When a program has run, each line that it executed appears here, with what it changed.")
                     : recorded && recorded->size() > 0 ? tr("Preparing %L1 steps…").arg(recorded->size())
                     : entry->attempt.execution.outcome == Outcome::SyntaxError
                         ? tr("%1 could not read this program, so none of it ran. Mend the marked line, and it "
                              "runs as you type.")
                               .arg(languageTitle(entry->environment.language))
                     : recorded ? tr("No line of this program ran to its end.")
                                : tr("No program ran in this attempt."));
    m_message->clear();
    if (replay && replay->trace.cut() != trace::Cut::No) {
        m_message->say(MessageBar::Kind::Note, QString::fromStdString(explainCut(replay->trace)));
    }
}

void StepsPane::showStep() {
    const Playback& playback = m_session.playback;
    const auto& replay = playback.replay();
    if (playback.isStale()) {
        m_staleDelay.start();
    }
    subtitle()->setText(replay ? tr("%L1 of %L2").arg(playback.step() + 1).arg(replay->trace.size()) : QString());
    for (const auto& [action, canAct] : m_moves) {
        action->setEnabled(replay && canAct());
    }
    const int scrolled = m_list->verticalScrollBar()->value();
    const QModelIndex row = m_rows.reveal();
    m_list->verticalScrollBar()->setValue(scrolled);
    m_list->selectionModel()->setCurrentIndex(row, QItemSelectionModel::ClearAndSelect);
    // The row after it too, so that there is always something to step to in view.
    m_list->scrollTo(row.siblingAtRow(row.row() + 1));
    m_list->scrollTo(row);
    m_list->viewport()->update();
}

} // namespace pal::ui
