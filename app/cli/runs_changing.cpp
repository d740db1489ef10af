#include "app/cli/run_steps.h"

#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/eval/merge.h"
#include "core/eval/regrade.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryFile>

namespace pal::cli {
namespace {

/// For a command whose only result is that it was done to these runs.
Status acknowledge(const Result<QList<RunId>>& ids, const Options& options) {
    if (!ids) {
        return refuse(ids.error());
    }
    if (options.json) {
        QJsonArray json;
        std::ranges::copy(*ids, std::back_inserter(json));
        printJson(QJsonObject{{"runs", json}});
    }
    return Success;
}

Result<QList<Claim>> asList(const Result<Claim>& claim) {
    return claim.map([](const Claim& one) { return QList{one}; });
}

/// The run's own, except where an option says otherwise.
Result<RunSettings> changedSettings(const RunSettings& old, Options options, const RunOptions& more) {
    QTemporaryFile oldTemplate;
    if (more.templates.empty()) {
        if (!oldTemplate.open() || oldTemplate.write(old.templateText.toUtf8()) < 0 || !oldTemplate.flush()) {
            return failure(QObject::tr("Cannot write a temporary file: %1.").arg(oldTemplate.errorString()));
        }
        options.templateName = oldTemplate.fileName().toStdString();
    }
    return chosenSettings(options, more).map([&](RunSettings settings) {
        settings.templateName = more.templates.empty() ? old.templateName : settings.templateName;
        settings.check = more.check ? settings.check : old.check;
        if (more.models.empty()) {
            settings.model = {old.model.spec, more.baseUrls.empty() ? old.model.baseUrl : settings.model.baseUrl};
        }
        return settings;
    });
}

} // namespace

Status exportRun(const Options& options, const RunOptions& more) {
    const RunStore store;
    const auto written = chosenRuns(store, more).and_then([&](const QList<RunId>& ids) {
        return writeOuts(store, ids, more).map([&] { return ids; });
    });
    return acknowledge(written, options);
}

Status nameRun(const Options& options, const RunOptions& more) {
    const RunStore store;
    const auto named = chosenRun(store, options.subject).and_then([&](const Run& run) {
        return QCoro::waitFor(store.rename(run.id, QString::fromStdString(more.name))).map([&] {
            return QList{run.id};
        });
    });
    return acknowledge(named, options);
}

Status deleteRuns(const Options& options, const RunOptions& more) {
    const RunStore store;
    Result<QList<RunId>> ids = chosenRuns(store, more);
    for (const RunId id : ids.value_or(QList<RunId>())) {
        if (const Result<> removed = QCoro::waitFor(store.remove(id)); !removed) {
            return refuse(removed.error());
        }
    }
    return acknowledge(ids, options);
}

Status label(const Options& options, const RunOptions& more) {
    const RunStore store;
    const LabelMark mark{more.doubtful, QString::fromStdString(more.label).trimmed()};
    if (mark == LabelMark() && !more.reset) {
        return refuse({QObject::tr("The label is empty.")});
    }
    const Result<> marked = chosenRun(store, options.subject).and_then([&](const Run& run) {
        return QCoro::waitFor(markLabel(store, run.id, more.row, mark));
    });
    return marked ? showRun(options, more) : refuse(marked.error());
}

Status regrade(const Options& options, const RunOptions& more) {
    const RunStore store;
    const Result<Run> run = checkOuts(more).and_then([&] { return chosenRun(store, options.subject); });
    const Result<> regraded =
        run.and_then([&](const Run&) { return chosenCheck(more); }).and_then([&](const std::optional<QString>& check) {
            return QCoro::waitFor(
                regradeRun(store, run->id, more.reset ? QString() : check, watching(QObject::tr("Grading"))));
        });
    return regraded ? conclude(store, {run->id}, options, more) : giveUp(regraded.error());
}

Status resume(const Options& options, const RunOptions& more) {
    const RunStore store;
    const auto claim =
        checkOuts(more).and_then([&] { return chosenRun(store, options.subject); }).and_then([&](const Run& run) {
            return QCoro::waitFor(resumeRun(store, run.id));
        });
    return drive(store, asList(claim), options, more);
}

Status rerun(const Options& options, const RunOptions& more) {
    if (more.templates.size() > 1 || more.models.size() > 1) {
        return refuse({QObject::tr("A rerun takes one template and one model.")});
    }
    const RunStore store;
    const auto claim =
        checkOuts(more).and_then([&] { return chosenRun(store, options.subject); }).and_then([&](const Run& run) {
            return changedSettings(run.settings, options, more).and_then([&](const RunSettings& settings) {
                return QCoro::waitFor(
                    repeatRun(store, run.id, settings, more.all ? Repeat::AllRows : Repeat::Failures));
            });
        });
    return drive(store, asList(claim), options, more);
}

Status importRun(const Options& options, const RunOptions& more) {
    const QString path = QString::fromStdString(options.subject);
    if (isRunExport(path)) {
        RunOptions asPart = more;
        asPart.runs = {options.subject};
        return merge(options, asPart);
    }
    const RunStore store;
    const auto claims = checkOuts(more, {path})
                            .and_then([&] { return chosenSettings(options, more); })
                            .and_then([&](const RunSettings& settings) {
                                return QCoro::waitFor(startRuns(store, planImport(path, settings),
                                                                watching(QObject::tr("Reading rows"))));
                            });
    return drive(store, claims, options, more);
}

} // namespace pal::cli
