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
      questionPane(new QuestionPane(session, *explanation)), answerPane(new AnswerPane(session)),
      templatePane(new TemplatePane(session)), examplesPane(new ExamplesPane(session)),
      programPane(new ProgramPane(session, *explanation)), stepsPane(new StepsPane(session)),
      attemptsPane(new AttemptsPane(session.attempts)),
      widenAction(makeAction(this, {"widenTemplate", tr("&Widen the Template"), {}, {Qt::Key_F11}}, [] {})) {
    widenAction->setCheckable(true);
    connect(widenAction, &QAction::toggled, this, &SolvePage::widenTemplate);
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
    column->addWidget(runBar->messageBar());
    column->addWidget(rows, 1);
    resetLayout();
}

void SolvePage::widenTemplate(bool wide) {
    programPane->parentWidget()->setVisible(!wide);
    stepsPane->setVisible(!wide);
    findChild<QSplitter*>("templateSplitter")->setOrientation(wide ? Qt::Horizontal : Qt::Vertical);
    templatePane->setFocus();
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
