#include "ui/datasets/data_actions.h"

#include "ui/widgets/actions.h"

#include <QMenu>

namespace pal::ui {

DataActions::DataActions(QWidget* owner) {
    const auto make = [owner](const ActionSpec& spec) {
        QAction* action = makeAction(owner, spec, [] {});
        action->setEnabled(false);
        return action;
    };
    newRun = make({"newRun", tr("&New Run"), "plus-lg", {Qt::CTRL | Qt::SHIFT | Qt::Key_R}});
    openFile = make({"openDataset", tr("&Open Data Set…"), "folder2-open", {Qt::CTRL | Qt::SHIFT | Qt::Key_D}});
    typeRows = make({"typeRows", tr("&Type or Paste Rows…"), "clipboard"});
    publicSet = make({"publicSet", tr("P&ublic Data Set…"), "download"});
    importReplies = make({"importReplies", tr("&Import Replies or Runs…")});
    start = make({"startRun", tr("&Start Run"), {}, {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter}});
    start->setIcon(icon("play-fill", Colour::Pass));
    optimise = make({"optimise", tr("Optimise Template…"), "graph-up-arrow"});
    pause = make({"pauseRun", tr("&Pause Run"), "pause-fill"});
    cancel = make({"cancelRun", tr("&Cancel Run"), {}, {Qt::SHIFT | Qt::Key_Escape}});
    cancel->setIcon(icon("stop-fill", Colour::Fail));
    resume = make({"resumeRun", tr("Resu&me Run")});
    rerun = make({"rerun", tr("&Rerun with the Present Template"), {}, start->shortcuts()});
    rerun->setIcon(start->icon());
    rerunFailures = make({"rerunFailures", tr("Rerun Only the &Failures"), "arrow-repeat"});
    rerunWithModel = make({"rerunWithModel", tr("Rerun &with the Present Template and Model")});
    alterations = {make({"varyNoComments", tr("With No &Comments")}),
                   make({"varyNames", tr("With Meaningless Variable &Names")}),
                   make({"varyFewerExamples", tr("With &Half of the Examples")}),
                   make({"varyExampleOrder", tr("With the Examples Re&ordered")}),
                   make({"varyPrediction", tr("With the Model &Predicting Its Program's Result")}),
                   make({"varyHintRepair", tr("With Hints as a &Repair")})};
    auto* varying = new QMenu(tr("Rerun with One Change, and Compare"), owner);
    fillMenu(varying, alterationMenu());
    vary = varying->menuAction();
    compare = make({"compareRuns", tr("Compare with &Another Run")});
    regrade = make({"regrade", tr("Re&grade")});
    regradeByCheck = make({"regradeByCheck", tr("Regrade by a P&ython Check…")});
    exports = {make({"exportJsonLines", tr("Export Run as JSON Lines…")}),
               make({"exportCsv", tr("Export Run as CSV…")}), make({"exportJUnit", tr("Export Run as JUnit XML…")}),
               make({"exportHtml", tr("Export Run as HTML Report…")})};
    rename = make({"renameRun", tr("R&ename Run…")});
    remove = make({"deleteRun", tr("&Delete Run…")});
    searchRows = make({"searchRows", tr("Searc&h Rows")});
    stepThrough = make({"stepThroughRow", tr("Step Through Row"), "box-arrow-up-right"});
    doubtLabel = make({"doubtLabel", tr("La&bel Is Doubtful"), "question-circle", {Qt::CTRL | Qt::Key_D}});
    doubtLabel->setCheckable(true);
    correctLabel = make({"correctLabel", tr("Correct &Label…"), "pencil", {Qt::CTRL | Qt::Key_L}});

    for (const auto& [action, onButton] : {std::pair{newRun, tr("New run")},
                                           {openFile, tr("Open a file…")},
                                           {typeRows, tr("Type or paste…")},
                                           {publicSet, tr("Public set…")},
                                           {start, tr("Start run")},
                                           {optimise, tr("Optimise…")},
                                           {pause, tr("Pause")},
                                           {cancel, tr("Cancel")},
                                           {rerunFailures, tr("Only failures")},
                                           {stepThrough, tr("Step through")},
                                           {doubtLabel, tr("Doubtful label")},
                                           {correctLabel, tr("Correct label…")}}) {
        action->setIconText(onButton);
    }
    optimise->setToolTip(tr("Search these rows for better examples, and test the best on others"));
    stepThrough->setToolTip(tr("Open this row in the five panes, to step through it and mend it (Enter)"));
    for (QAction* action : entries()) {
        action->setEnabled(true);
    }
}

QList<QAction*> DataActions::alterationMenu() const {
    return QList<QAction*>{alterations.last(), nullptr} << alterations.first(alterations.size() - 1);
}

QList<QAction*> DataActions::onRun() const {
    return QList<QAction*>{rerun,   rerunFailures, rerunWithModel, vary,           resume,
                           nullptr, compare,       regrade,        regradeByCheck, nullptr}
           << exports << nullptr << rename << remove;
}

QList<QAction*> DataActions::menu() const {
    return entries() << nullptr << start << optimise << pause << cancel << onRun() << nullptr << searchRows << onRow();
}

} // namespace pal::ui
