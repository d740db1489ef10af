#include "ui/panes/program_pane.h"

#include "core/prompt/language.h"
#include "ui/editors/find_bar.h"
#include "ui/editors/program_editor.h"
#include "ui/explain/program_marks.h"
#include "ui/explain/sum_marks.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/text_view.h"

#include <QMenu>
#include <QScopedValueRollback>
#include <QStackedWidget>
#include <QToolButton>

namespace pal::ui {

using debug::Direction;

ProgramPane::ProgramPane(Session& session, Explanation& explanation)
    : Pane(tr("Program")), m_session(session), m_editor(new ProgramEditor), m_findBar(new FindBar(m_editor)),
      m_reply(new TextView("reply", tr("Raw reply"))), m_views(new QStackedWidget),
      m_runAgain(makeAction(
          this, {"runAgain", tr("Run Program &Again, Without the Model"), "arrow-repeat", {Qt::CTRL | Qt::Key_R}},
          [this] { m_session.edits.runAgain(); })),
      m_showReply(makeAction(this, {"showReply", tr("&Raw Reply"), {}, {Qt::CTRL | Qt::Key_E}},
                             [this] { m_views->setCurrentIndex(m_showReply->isChecked() ? 1 : 0); })) {
    subtitle()->setObjectName("programAuthor");
    setFocusProxy(m_editor);
    m_showReply->setCheckable(true);
    m_showReply->setIconText(tr("Raw reply"));
    addDebugActions();
    header()->addWidget(buttonFor(m_showOrigin, true));
    header()->addWidget(buttonFor(m_showReply, true));
    header()->addWidget(buttonFor(m_runAgain));
    m_views->addWidget(m_editor);
    m_views->addWidget(m_reply);
    m_preloaded->setObjectName("preloaded");
    m_preloaded->setContentsMargins(gap, smallGap, gap, smallGap);
    body()->addWidget(m_preloaded);
    body()->addWidget(m_views, 1);
    body()->addWidget(new ProgramMarks(explanation, *m_editor));
    body()->addWidget(m_message);
    body()->addWidget(m_findBar);

    m_editor->setWorkingSource([this](int line) { return m_session.playback.workingOn(line); });
    connect(m_editor, &QsciScintilla::textChanged, this, [this] {
        if (!m_loading) {
            const QScopedValueRollback typing(m_typing, true);
            m_session.edits.edit(m_editor->text(), m_session.inputs());
        }
    });
    connect(m_editor, &ProgramEditor::fillContextMenu, this,
            [this](QMenu* menu) { fillMenu(menu, QList<QAction*>{nullptr} << m_debugActions); });
    connect(&session.attempts, &AttemptList::currentChanged, this, &ProgramPane::showEntry);
    connect(&session.document, &TemplateDocument::analysed, this, [this] {
        if (m_session.attempts.current() == nullptr) {
            showEntry();
        }
    });
    connect(&session.playback, &Playback::replayChanged, m_editor, &ProgramEditor::forgetWorkingRows);
    connect(&session.playback, &Playback::stepChanged, this, &ProgramPane::showStep);
    connect(&session.playback, &Playback::originChanged, this, &ProgramPane::showOrigin);
    showEntry();
    showStep();
}

void ProgramPane::addDebugActions() {
    m_moves = {makeAction(this, {"continue", tr("&Continue to Breakpoint"), {}, {Qt::Key_F5}},
                          [this] { runTo(m_editor->breakpoints(), Direction::Forward, true); }),
               makeAction(this, {"continueBack", tr("Back to Breakpoint"), {}, {Qt::SHIFT | Qt::Key_F5}},
                          [this] { runTo(m_editor->breakpoints(), Direction::Back, true); }),
               makeAction(this, {"runToLine", tr("Run to This &Line"), {}, {Qt::Key_F4}},
                          [this] { runTo({m_editor->cursorLine()}, Direction::Forward, false); }),
               makeAction(this, {"backToLine", tr("Back to This Line"), {}, {Qt::SHIFT | Qt::Key_F4}},
                          [this] { runTo({m_editor->cursorLine()}, Direction::Back, false); })};
    QAction* breakpoint = makeAction(this, {"breakpoint", tr("Toggle &Breakpoint"), {}, {Qt::Key_F9}},
                                     [this] { m_editor->toggleBreakpoint(m_editor->cursorLine()); });
    m_showOrigin = makeAction(this, {"showOrigin", tr("&Where Did This Answer Come From?"), {}, {Qt::CTRL | Qt::Key_G}},
                              [this] { m_session.playback.showOrigin(m_showOrigin->isChecked()); });
    m_showOrigin->setCheckable(true);
    m_showOrigin->setIconText(tr("Answer's origin"));
    m_debugActions = QList<QAction*>{breakpoint} << m_moves << nullptr << m_showOrigin;
}

void ProgramPane::runTo(const std::set<int>& lines, Direction direction, bool orToEnd) {
    Playback& playback = m_session.playback;
    const auto found = playback.replay()->timeline.toLine(playback.step(), lines, direction);
    const bool forward = direction == Direction::Forward;
    m_message->clear();
    if (found || orToEnd) {
        playback.goTo(found.value_or(playback.replay()->timeline.end(direction)));
    } else {
        m_message->say(MessageBar::Kind::Note, (forward ? tr("Line %1 does not run after this step.")
                                                        : tr("Line %1 does not run before this step."))
                                                   .arg(*lines.begin()));
    }
}

void ProgramPane::showText(const Entry* entry) {
    const QScopedValueRollback loading(m_loading, true);
    const QString program = entry != nullptr ? entry->attempt.program : QString();
    const bool writing = entry != nullptr && entry->stage == Entry::Stage::Writing;
    const int id = entry != nullptr ? entry->id : 0;
    // Typing over a model's program selects a new entry, whose text is already there.
    if (const bool other = id != std::exchange(m_shownId, id); !m_typing && program != m_editor->text()) {
        writing && !other ? m_editor->follow(program) : m_editor->load(program);
    }
    m_editor->setReadOnly(writing);
}

void ProgramPane::showEntry() {
    const Entry* entry = m_session.attempts.current();
    const auto& source = m_session.document.analysis().parsed;
    const Language language = entry != nullptr ? entry->environment.language
                              : source         ? source->environment.language
                                               : Language::Python;
    m_editor->setLanguage(language);
    showText(entry);
    const Entry shown = entry != nullptr ? *entry : Entry{.stage = Entry::Stage::Waiting};
    const Execution& execution = shown.attempt.execution;
    const bool done = shown.stage == Entry::Stage::Done;
    subtitle()->setText(entry == nullptr     ? tr("Run a question, or type %1 here").arg(languageTitle(language))
                        : shown.follows != 0 ? tr("with the values from your edit")
                        : shown.isWhatIf     ? tr("with the question's new numbers")
                        : shown.isEdit
                            ? tr("your edit")
                            : (shown.attempt.reply.cached ? tr("by %1, cached") : tr("by %1")).arg(shown.author));
    m_runAgain->setEnabled(shown.stage != Entry::Stage::Writing && !shown.attempt.program.isEmpty());
    m_showReply->setEnabled(entry != nullptr && !shown.isEdit);
    if (const bool wasProse = std::exchange(m_showsProse, shown.isProse); shown.isEdit || wasProse != shown.isProse) {
        m_showReply->setChecked(shown.isProse);
        m_views->setCurrentIndex(shown.isProse ? 1 : 0);
    }
    const QString& reply = shown.attempt.reply.text;
    const bool isHidden = shown.isProse && m_session.attempts.isConcealed();
    const QList<Sum> sums = shown.isProse && done && !isHidden ? checkSums(reply) : QList<Sum>();
    m_reply->setRuns(markedSums(isHidden ? tr("Hidden until it is revealed.") : reply, sums), !done);
    m_preloaded->setText(
        (shown.attempt.stage.isEmpty() ? tr("Preloaded by the template: %1") : tr("Given to this stage: %1"))
            .arg(execution.preloaded.mid(0, 200).join(", ")));
    m_preloaded->setVisible(!execution.preloaded.isEmpty());

    const Fault fault = done ? execution.error.value_or(Fault()) : Fault();
    m_editor->markError(fault.line);
    m_message->clear();
    // A fault of the model or the sandbox is told at the top of the window.
    if (!fault.type.isEmpty() && execution.outcome != Outcome::ModelError) {
        const bool pythons = fault.type.endsWith("Error") && fault.type != Execution::sandboxError;
        const QString cause = !pythons                  ? fault.message
                              : fault.message.isEmpty() ? fault.type
                                                        : fault.type + ": " + fault.message;
        QList<MessageBar::Offer> offers;
        if (shown.attempt.program.isEmpty() && !shown.attempt.reply.text.isEmpty() && !m_showReply->isChecked()) {
            offers.append({tr("Show the reply"), [this] { m_showReply->trigger(); }});
        }
        if (shown.follows != 0) {
            offers.append({tr("Ask the model"), [this, edit = shown.follows] { m_session.laterStages.ask(edit); }});
        }
        constexpr qsizetype maxCharacters = 240;
        const QString brief = abridged(cause, maxCharacters);
        m_message->say(shown.tint() == Colour::Muted && !shown.isOutvoted ? MessageBar::Kind::Note
                                                                          : MessageBar::Kind::Problem,
                       fault.line > 0 ? tr("Line %1: %2").arg(fault.line).arg(brief) : brief, offers);
    } else if (shown.stage == Entry::Stage::Writing && shown.attempt.program.isEmpty() &&
               (!shown.isProse || shown.attempt.reply.text.isEmpty())) {
        m_message->say(MessageBar::Kind::Note,
                       shown.attempt.reply.text.isEmpty()
                           ? tr("Waiting for the model's first words…")
                           : tr("The model is writing, but no code yet. Raw reply shows its words."));
    } else if (!sums.isEmpty()) {
        m_message->say(std::ranges::any_of(sums, &Sum::isSlip) ? MessageBar::Kind::Doubt : MessageBar::Kind::Note,
                       describeSums(sums));
    }
    showStep();
}

void ProgramPane::showStep() {
    const Playback& playback = m_session.playback;
    const bool live = playback.replay() && !playback.isStale();
    const int line = live ? static_cast<int>(playback.replay()->trace.mark(playback.step()).line) : 0;
    // The steps of a fresh edit must not scroll the text away from the typist.
    const bool justRerun = live && m_editor->hasFocus() && playback.step() + 1 == playback.replay()->trace.size();
    m_editor->markStep(line, !justRerun);
    for (QAction* move : std::as_const(m_moves)) {
        move->setEnabled(live);
    }
    m_showOrigin->setEnabled(m_showOrigin->isChecked() || (live && playback.replay()->execution.answerIsTraced()));
}

void ProgramPane::showOrigin() {
    m_editor->keepBright(m_session.playback.origin());
}

} // namespace pal::ui
