#include "ui/solve_page.h"

#include "ui/explain/explanation.h"
#include "ui/panes/answer_pane.h"
#include "ui/panes/attempts_pane.h"
#include "ui/panes/examples_pane.h"
#include "ui/panes/program_pane.h"
#include "ui/panes/question_pane.h"
#include "ui/panes/run_bar.h"
#include "ui/panes/steps_pane.h"
#include "ui/panes/template_pane.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/splitter.h"

#include <QSettings>

namespace pal::ui {

SolvePage::SolvePage(Session& session, ModelPicker& picker)
    : explanation(new Explanation(session, this)), runBar(new RunBar(session, picker)),
      questionPane(new QuestionPane(session, "question")), answerPane(new AnswerPane(session)),
      templatePane(new TemplatePane(session)), examplesPane(new ExamplesPane(session)),
      programPane(new ProgramPane(session, *explanation)), stepsPane(new StepsPane(session, *explanation)),
      attemptsPane(new AttemptsPane(session.attempts)),
      widenAction(makeAction(this, {"widenTemplate", tr("&Widen the Template"), {}, {Qt::Key_F11}}, [] {})),
      m_session(session) {
    widenAction->setCheckable(true);
    questionPane->explainWith(*explanation);
    connect(widenAction, &QAction::toggled, this, [this] {
        arrange();
        templatePane->setFocus();
    });
    connect(&session, &Session::runRequested, widenAction, [this] { widenAction->setChecked(false); });
    // Programs are short and their lines are long, so Attempts goes under Program, not in a fourth column.
    QSplitter* top = makeSplitter("topSplitter", Qt::Horizontal, {{questionPane, 72}, {answerPane, 28}});
    QSplitter* left = makeSplitter("templateSplitter", Qt::Vertical, {{templatePane, 66}, {examplesPane, 34}});
    QSplitter* middle = makeSplitter("programSplitter", Qt::Vertical, {{programPane, 66}, {attemptsPane, 34}});
    QSplitter* columns = makeSplitter("columnSplitter", Qt::Horizontal, {{left, 33}, {middle, 40}, {stepsPane, 27}});
    QSplitter* rows = makeSplitter("rowSplitter", Qt::Vertical, {{top, 1}, {columns, 1}});
    rows->setStretchFactor(1, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(smallGap + 2);
    auto* introduction = new MessageBar("introduction");
    column->addWidget(introduction);
    column->addWidget(rows, 1);
    connect(&session, &Session::runRequested, introduction, &MessageBar::clear);
    for (const auto signal : {&AttemptList::rowsInserted, &AttemptList::rowsRemoved}) {
        connect(&session.attempts, signal, this, &SolvePage::showAttempts);
    }
    resetLayout();
}

void SolvePage::showColumns(Columns columns) {
    m_columns = columns;
    arrange();
}

void SolvePage::introduceExample() {
    if (const auto& recording = m_session.solver.recording()) {
        findChild<MessageBar*>("introduction")
            ->say(MessageBar::Kind::Note,
                  tr("This example is a recording: %1 wrote the program earlier, and it ran here just now. "
                     "Step through it, edit it, or ask a question of your own.")
                      .arg(recording->model));
    }
}

void SolvePage::present(bool isOn) {
    auto* rows = findChild<QSplitter*>("rowSplitter");
    const std::optional<QList<int>> before =
        std::exchange(m_rowsBeforePresenting, isOn ? std::optional(rows->sizes()) : std::nullopt);
    const int top = fontMetrics().height() * 6 + largeGap;
    rows->setSizes(before.value_or(QList{top, std::max(1, rows->height() - top)}));
    showAttempts();
}

void SolvePage::showAttempts() {
    attemptsPane->setVisible(!m_rowsBeforePresenting || m_session.attempts.rowCount() > 1);
}

void SolvePage::arrange() {
    const bool wide = widenAction->isChecked();
    // Hiding comes first, so that the window is never forced wider on the way.
    stepsPane->hide();
    programPane->parentWidget()->setVisible(!wide);
    examplesPane->setVisible(wide || m_columns == Columns::All);
    templatePane->parentWidget()->setVisible(wide || m_columns != Columns::NoTemplate);
    stepsPane->setVisible(!wide && m_columns != Columns::NoSteps);
    findChild<QSplitter*>("templateSplitter")->setOrientation(wide ? Qt::Horizontal : Qt::Vertical);
}

void SolvePage::resetLayout() {
    widenAction->setChecked(false);
    for (QSplitter* splitter : findChildren<QSplitter*>()) {
        resetSplitter(*splitter);
    }
    findChild<QSplitter*>("rowSplitter")->setSizes({fontMetrics().height() * 7, 1});
}

void SolvePage::restoreLayout(const QSettings& settings) {
    for (QSplitter* splitter : findChildren<QSplitter*>()) {
        splitter->restoreState(settings.value(splitter->objectName()).toByteArray());
    }
}

void SolvePage::saveLayout(QSettings& settings) const {
    widenAction->setChecked(false);
    for (const QSplitter* splitter : findChildren<QSplitter*>()) {
        settings.setValue(splitter->objectName(), splitter->saveState());
    }
}

} // namespace pal::ui
