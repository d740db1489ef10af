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

#include <QSettings>
#include <QSplitter>

namespace pal::ui {
namespace {

QSplitter* split(const char* name, Qt::Orientation orientation, const QList<QWidget*>& parts) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(smallGap + 2);
    for (QWidget* part : parts) {
        splitter->addWidget(part);
    }
    return splitter;
}

} // namespace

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
    QSplitter* top = split("topSplitter", Qt::Horizontal, {questionPane, answerPane});
    QSplitter* left = split("templateSplitter", Qt::Vertical, {templatePane, examplesPane});
    QSplitter* middle = split("programSplitter", Qt::Vertical, {programPane, attemptsPane});
    QSplitter* columns = split("columnSplitter", Qt::Horizontal, {left, middle, stepsPane});
    QSplitter* rows = split("rowSplitter", Qt::Vertical, {top, columns});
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
    // Sizes beyond what there is room for are taken as proportions.
    const QHash<QString, QList<int>> sizes{
        {"topSplitter", {7200, 2800}},      {"programSplitter", {6600, 3400}},
        {"templateSplitter", {6600, 3400}}, {"columnSplitter", {3300, 4000, 2700}},
        {"stepsSplitter", {4800, 5200}},    {"rowSplitter", {fontMetrics().height() * 7, 1}}};
    for (QSplitter* splitter : findChildren<QSplitter*>()) {
        splitter->setSizes(sizes.value(splitter->objectName()));
    }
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
