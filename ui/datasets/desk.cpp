#include "ui/datasets/desk.h"

#include "core/eval/comparison.h"
#include "core/eval/wording.h"
#include "core/model/model_download.h"
#include "core/prompt/library.h"
#include "ui/session/session.h"

#include <QAction>
#include <QFileInfo>
#include <QSettings>

namespace pal::ui {

Desk::Desk(Session& windowSession, QSettings& windowSettings, DataActions& menu, MessageBar& bar)
    : session(windowSession), settings(windowSettings), actions(menu), chores(bar),
      m_origins(settings.value("data/origins").toMap()) {
    connect(&runs, &RunList::failed, &chores, &Chores::complain);
    connect(&driver, &RunDriver::failed, &chores, &Chores::complain);
    connect(&driver, &RunDriver::progressed, this, [this](const Progress& progress) { runs.update(progress.run); });
    connect(&driver, &RunDriver::ended, this, &Desk::conclude);
    connect(&driver, &RunDriver::stateChanged, &runs, &RunList::refresh);
    connect(&driver, &RunDriver::stateChanged, this, &Desk::stateChanged);
    connect(&chores, &Chores::busyChanged, this, &Desk::stateChanged);
    connect(&runs, &RunList::currentChanged, this, &Desk::stateChanged);
    connect(&runs, &RunList::changed, this, &Desk::stateChanged);

    connect(actions.pause, &QAction::triggered, &driver, &RunDriver::pause);
    connect(actions.cancel, &QAction::triggered, this, [this] { chores.isBusy() ? chores.cancel() : driver.cancel(); });
    connect(this, &Desk::stateChanged, this, [this] {
        actions.pause->setEnabled(driver.isBusy() && !driver.isPausing());
        actions.cancel->setEnabled(m_isShown && (driver.isBusy() || chores.isBusy()));
    });
}

void Desk::setShown(bool shown) {
    m_isShown = shown;
    runs.follow(shown);
    emit stateChanged();
}

void Desk::complainOfRows(const QString& message) {
    whenDone(store.run(runs.currentId()), m_complaint.begin(),
             [this, message](const Result<Run>& run) { run ? chores.complain(message) : runs.refresh(); });
}

QString Desk::nameFor(const QString& templateOrigin) {
    const QString name = templateOrigin.isEmpty() ? "untitled" : QFileInfo(templateOrigin).completeBaseName();
    m_origins.insert(name, templateOrigin);
    return name;
}

QString Desk::originOf(const QString& templateName) const {
    return m_origins.value(templateName, shippedTemplateNames().contains(templateName) ? templateName : "").toString();
}

Result<RunSettings> Desk::withEditorTemplate(RunSettings run) {
    if (const Result<Template>& source = session.document.parsed(); !source) {
        return failure(tr("The template in the editor has a mistake. %1")
                           .arg(placed(source.error(), session.document.title()).message));
    }
    run.templateName = nameFor(session.document.origin());
    run.templateText = session.textToRun().value_or(QString());
    return run;
}

void Desk::start(const Plan& plan) {
    whenModelsAreHere(plan.runs, [this, plan] {
        chores.run(
            tr("Reading the rows…"), [&](const Watch& watch) { return startRuns(store, plan, watch); },
            [this, planned = plan.runs](const QList<Claim>& claims) {
                drive(claims, planned, claims.size() == 2 ? claims.first().run : 0);
                if (const auto old = std::ranges::find(claims, true, &Claim::resumed); old != claims.end()) {
                    chores.say(
                        tr("Run %1 has the same rows and settings and was not finished, so it goes on.").arg(old->run));
                }
            });
    });
}

void Desk::repeat(RunId id, const RunSettings& run, Repeat which) {
    claimRepeat(id, run, which, [=, this](const Claim& claim) { drive({claim}, {run}, id); });
}

void Desk::repeatAndCompare(RunId id, const VariedRun& varied) {
    claimRepeat(id, varied.settings, Repeat::AllRows, [=, this](const Claim& claim) {
        drive({claim}, {}, id);
        m_opensComparison = true;
        if (!varied.notes.isEmpty()) {
            chores.say(varied.notes.join('\n'));
        }
    });
}

void Desk::claimRepeat(RunId id, const RunSettings& run, Repeat which, const std::function<void(const Claim&)>& then) {
    whenModelsAreHere({run}, [=, this] {
        chores.run(tr("Reading the rows…"), [&](const Watch&) { return repeatRun(store, id, run, which); }, then);
    });
}

void Desk::resume(const Run& run) {
    whenModelsAreHere({run.settings}, [this, id = run.id, baseline = run.rerunOf] {
        chores.run(
            tr("Resuming…"), [&](const Watch&) { return resumeRun(store, id); },
            [=, this](const Claim& claim) { drive({claim}, {}, baseline); });
    });
}

void Desk::whenModelsAreHere(const QList<RunSettings>& planned, const std::function<void()>& then) {
    const auto goOn = [this, then] {
        if (!driver.isBusy()) {
            then();
        }
    };
    for (const RunSettings& run : planned) {
        if (const std::optional<HubModel> model = missingDownload(run.model)) {
            const auto fetch = [model](const Watch& watch) { return download(*model, inKilobytes(watch), watch.stop); };
            const QString doing = tr("Downloading %1. The run starts when it has arrived.").arg(model->title);
            chores.say(
                tr("%1 (%2) is not on this computer yet. It comes from huggingface.co, once.")
                    .arg(model->title, model->licence),
                {{tr("Download %1").arg(downloadSize(model->bytes)), [=, this] { chores.run(doing, fetch, goOn); }}});
            return;
        }
    }
    goOn();
}

void Desk::drive(const QList<Claim>& claims, const QList<RunSettings>& planned, RunId baseline) {
    for (const RunSettings& run : planned) {
        chores.await(session.history.keepVersion(originOf(run.templateName), run.templateText), [] {});
    }
    settings.setValue("data/origins", m_origins);
    m_baseline = baseline;
    m_opensComparison = false;
    runs.select(claims.first().run);
    driver.drive(claims, jobs);
}

void Desk::showComparison(RunId before, RunId after) {
    chores.clear();
    emit pageRequested();
    runs.select(after);
    emit comparisonRequested(before);
}

void Desk::conclude(const QList<Run>& ended) {
    for (const Run& run : ended) {
        runs.update(run);
    }
    if (ended.isEmpty() || ended.last().state != RunState::Finished || runs.find(m_baseline) == nullptr) {
        return;
    }
    chores.await(compareRuns(store, m_baseline, ended.last().id), [this](const Comparison& found) {
        const auto show = [this, before = found.before.id, after = found.after.id] { showComparison(before, after); };
        if (m_opensComparison && m_isShown && runs.currentId() == found.after.id) {
            emit comparisonRequested(found.before.id);
        } else if (found.paired() > 0 && !chores.isBusy()) {
            chores.say(tr("Run %1 against run %2: %3.").arg(found.after.id).arg(found.before.id).arg(found.conclusion),
                       {{tr("See what changed"), show}});
        }
    });
}

} // namespace pal::ui
