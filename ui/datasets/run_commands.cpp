#include "ui/datasets/run_commands.h"

#include "core/eval/export.h"
#include "core/eval/merge.h"
#include "core/eval/regrade.h"
#include "core/eval/wording.h"
#include "ui/datasets/dialogs.h"
#include "ui/session/session.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"

#include <QDesktopServices>
#include <QFileDialog>

namespace pal::ui {

RunCommands::RunCommands(Desk& desk, QWidget& page) : m_desk(desk), m_page(page) {
    const auto on = [this](QAction* action, const std::function<void(const Run&)>& perform) {
        connect(action, &QAction::triggered, this, [this, perform] {
            // A copy, as the list goes on changing behind a dialog.
            if (const Run* run = m_desk.runs.current()) {
                perform(Run(*run));
            }
        });
    };
    const DataActions& actions = desk.actions;
    on(actions.resume, [this](const Run& run) { m_desk.resume(run); });
    on(actions.rerun, [this](const Run& run) { rerun(run, Repeat::AllRows, run.settings.model); });
    on(actions.rerunFailures, [this](const Run& run) { rerun(run, Repeat::Failures, run.settings.model); });
    on(actions.rerunWithModel, [this](const Run& run) { rerun(run, Repeat::AllRows, m_desk.session.modelChoice()); });
    for (int kind = 0; kind < actions.alterations.size(); ++kind) {
        on(actions.alterations[kind], [this, kind](const Run& run) { vary(run, Alteration::Kind(kind)); });
    }
    on(actions.regrade, [this](const Run& run) { regrade(run, std::nullopt); });
    on(actions.regradeByCheck, [this](const Run& run) {
        if (const auto check = askForCheck(&m_page, run.settings.check)) {
            regrade(run, check);
        }
    });
    for (int format = 0; format < actions.exports.size(); ++format) {
        on(actions.exports[format], [this, format](const Run& run) { exportAs(run, format); });
    }
    on(actions.rename, [this](const Run& run) { rename(run); });
    on(actions.remove, [this](const Run& run) { remove(run); });
    connect(&desk, &Desk::stateChanged, this, &RunCommands::enable);
    connect(&desk.session.document, &TemplateDocument::changed, this, &RunCommands::enable);
}

void RunCommands::enable() {
    const DataActions& actions = m_desk.actions;
    const Run* run = m_desk.isShown() ? m_desk.runs.current() : nullptr;
    const bool isFree = run != nullptr && !m_desk.chores.isBusy();
    const bool isStill = isFree && run->state != RunState::Running;
    const bool canStart = isStill && m_desk.canStart();
    actions.importReplies->setEnabled(!m_desk.driver.isBusy() && !m_desk.chores.isBusy());
    actions.publicSet->setEnabled(!m_desk.chores.isBusy());
    actions.resume->setEnabled(canStart && run->canResume());
    for (QAction* action : QList{actions.rerun, actions.rerunWithModel, actions.vary} + actions.alterations) {
        action->setEnabled(canStart);
    }
    actions.rerunFailures->setEnabled(canStart && run->score.scored() > run->score.count(Verdict::Right));
    for (QAction* action : {actions.regrade, actions.regradeByCheck, actions.remove}) {
        action->setEnabled(isStill);
    }
    for (QAction* action : actions.exports) {
        action->setEnabled(isFree);
    }
    for (QAction* action : {actions.compare, actions.rename, actions.searchRows}) {
        action->setEnabled(run != nullptr);
    }
    if (run != nullptr) {
        const QString title = m_desk.session.document.title();
        const QString model = run->settings.model.spec.isEmpty() ? m_desk.session.modelChoice().spec : run->modelName;
        const QString how = tr("with the template in the editor (%1) and the model %2").arg(title, model);
        actions.rerun->setIconText(tr("Rerun with %1").arg(abridged(title, 24).replace('&', "&&")));
        actions.rerun->setToolTip(plainToolTip(tr("Run all rows again, %1 (Ctrl+Enter)").arg(how)));
        actions.rerunFailures->setToolTip(plainToolTip(tr("Run the wrong and failed rows again, %1").arg(how)));
    }
}

void RunCommands::rerun(const Run& run, Repeat which, const ModelChoice& model) {
    Result<RunSettings> settings = m_desk.withEditorTemplate(run.settings);
    if (!settings) {
        m_desk.chores.complain(settings.error().message);
        return;
    }
    settings->model = model.spec.isEmpty() ? m_desk.session.modelChoice() : model;
    // After a trial on the failures, all rows means those of the run that they came from.
    const Run* source = &run;
    while (which == Repeat::AllRows && m_desk.runs.find(source->rerunOf) != nullptr) {
        source = m_desk.runs.find(source->rerunOf);
    }
    m_desk.repeat(source->id, *settings, which);
}

void RunCommands::vary(const Run& run, Alteration::Kind kind) {
    m_desk.chores.run(
        tr("Changing the template…"), [&](const Watch& watch) { return variedRun(run.settings, {{kind}}, watch.stop); },
        [this, id = run.id](const VariedRun& varied) { m_desk.repeatAndCompare(id, varied); });
}

void RunCommands::regrade(const Run& run, const std::optional<QString>& check) {
    const auto report = [this, before = run.score.count(Verdict::Right)](const Run& graded) {
        m_desk.chores.say(
            tr("Run %1 was graded again. Right before: %2. Right now: %3.")
                .arg(QString::number(graded.id), countText(before), countText(graded.score.count(Verdict::Right))));
    };
    m_desk.chores.run(
        tr("Grading again…"), [&](const Watch& watch) { return regradeRun(m_desk.store, run.id, check, watch); },
        [this, report, id = run.id] {
            m_desk.runs.refreshGrades();
            m_desk.chores.await(m_desk.store.run(id), report);
        });
}

void RunCommands::exportAs(const Run& run, int format) {
    const QString suffix = exportSuffixes().at(format);
    const QString proposed = QDir(m_folder).filePath(QString("run-%1.%2").arg(run.id).arg(suffix));
    const QString path = askWhereToSave(&m_page, tr("Export Run"), proposed, "*." + suffix);
    if (path.isEmpty()) {
        return;
    }
    m_folder = QFileInfo(path).path();
    m_desk.chores.run(
        tr("Exporting…"),
        [&](const Watch& watch) { return exportRuns(m_desk.store, {run.id}, ExportFormat(format), path, watch); },
        [this, path] {
            m_desk.chores.say(tr("Exported to %1.").arg(path),
                              {{tr("Open"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}});
        });
}

void RunCommands::importReplies() {
    const QStringList paths =
        QFileDialog::getOpenFileNames(&m_page, tr("Import Recorded Replies, or the Exported Shards of a Run"), m_folder,
                                      tr("JSON Lines (*.jsonl);;All files (*)"));
    if (paths.isEmpty()) {
        return;
    }
    m_folder = QFileInfo(paths.first()).path();
    if (isRunExport(paths.first())) {
        const QList<RunPart> parts(paths.begin(), paths.end());
        m_desk.chores.run(
            tr("Importing…"), [&](const Watch& watch) { return mergeRuns(m_desk.store, parts, watch); },
            [this](const Merged& merged) {
                m_desk.runs.select(merged.run);
                if (!merged.note.isEmpty()) {
                    m_desk.chores.say(merged.note);
                }
            });
    } else if (paths.size() > 1) {
        m_desk.chores.complain(tr("Import one file of replies at a time. Only the shards of a run go together."));
    } else if (const Result<RunSettings> settings = m_desk.withEditorTemplate({})) {
        m_desk.start(planImport(paths.first(), *settings));
    } else {
        m_desk.chores.complain(settings.error().message);
    }
}

void RunCommands::rename(const Run& run) {
    if (const auto name =
            askForLine(&m_page, tr("Rename Run"),
                       tr("A name for run %1. The command line knows it by that too.").arg(run.id), run.name)) {
        m_desk.chores.await(m_desk.store.rename(run.id, *name), [this] { m_desk.runs.refresh(); });
    }
}

void RunCommands::remove(const Run& run) {
    if (confirmDeletion(&m_page, runTitle(run))) {
        m_desk.chores.run(
            tr("Deleting…"), [&](const Watch&) { return m_desk.store.remove(run.id); },
            [this] { m_desk.runs.refresh(); });
    }
}

} // namespace pal::ui
