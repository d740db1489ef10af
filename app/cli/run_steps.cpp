#include "app/cli/run_steps.h"

#include "app/cli/interrupt.h"
#include "app/cli/models.h"
#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/base/files.h"
#include "core/eval/export.h"
#include "core/eval/run_json.h"
#include "core/eval/runner.h"
#include "core/eval/wording.h"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QJsonArray>

#include <unistd.h>

#include <csignal>

namespace pal::cli {
namespace {

QString progressText(const Progress& progress) {
    QStringList parts{QObject::tr("%1 of %2 rows").arg(countText(progress.done), countText(progress.total))};
    const Score& score = progress.run.score;
    if (const auto accuracy = score.accuracy()) {
        parts << QObject::tr("%1 right").arg(percentText(accuracy->value));
    }
    if (const int faults = score.count(Verdict::Fault); faults > 0) {
        parts << QObject::tr("%1 without a reply").arg(countText(faults));
    }
    if (score.spending.dollars) {
        parts << dollarsText(score.spending.paidDollars);
    }
    if (progress.secondsLeft) {
        parts << QObject::tr("%1 left").arg(durationText(*progress.secondsLeft));
    }
    return parts.join(", ") + (progress.status.isEmpty() ? "" : ". " + progress.status);
}

QString firstFault(const RunStore& store, RunId id) {
    const auto numbers = QCoro::waitFor(store.rowNumbers(id, {.verdicts = {Verdict::Fault}}));
    const auto rows = QCoro::waitFor(store.rows(id, numbers.value_or(QList<int>()).mid(0, 1)));
    const RowSummary row = rows.value_or(QList<RowSummary>()).value(0);
    return QObject::tr("Row %1: %2").arg(QString::number(row.number), row.explanation);
}

/// Says what is amiss, and whether the run passes.
bool passes(const RunStore& store, const Run& run, const RunOptions& more) {
    const QString id = QString::number(run.id);
    const Score& score = run.score;
    if (run.state != RunState::Finished) {
        say(QObject::tr("palwb: Run %1 stopped with %2 of its %3 rows left. %4")
                .arg(id, countText(score.left()), countText(score.total), run.haltedBy)
                .trimmed());
    } else if (score.left() > 0) {
        say(QObject::tr("palwb: %1 of run %2's rows got no reply, and are not scored. %3")
                .arg(countText(score.left()), id, firstFault(store, run.id)));
    }
    if (run.canResume()) {
        say(QObject::tr("palwb: `palwb runs resume %1` asks those rows.").arg(id));
    }
    const auto accuracy = score.accuracy();
    if (more.minAccuracy && (!accuracy || accuracy->value < *more.minAccuracy)) {
        say(accuracy ? QObject::tr("palwb: Run %1's accuracy, %2 of %3, is below %4.")
                           .arg(id, countText(score.count(Verdict::Right)), countText(score.scored()),
                                QString::number(*more.minAccuracy))
                     : QObject::tr("palwb: Run %1 has no scored rows, so it cannot meet --min-accuracy.").arg(id));
        return false;
    }
    const int unknown = score.count(Verdict::Fault) + score.count(Verdict::Ungraded);
    if (more.minAccuracy && score.count(Verdict::Right) < *more.minAccuracy * (score.scored() + unknown) &&
        unknown > 0) {
        say(QObject::tr(
                "palwb: %1 of run %2's rows have no grade, which is too many to show that it meets --min-accuracy.")
                .arg(countText(unknown), id));
        return false;
    }
    return run.state == RunState::Finished;
}

} // namespace

Result<Run> chosenRun(const RunStore& store, const std::string& word) {
    return QCoro::waitFor(store.find(QString::fromStdString(word)));
}

Result<QList<RunId>> chosenRuns(const RunStore& store, const RunOptions& more) {
    QList<RunId> ids;
    for (const std::string& word : more.runs) {
        const Result<Run> run = chosenRun(store, word);
        if (!run) {
            return tl::unexpected(run.error());
        }
        ids << run->id;
    }
    return ids;
}

Result<std::optional<QString>> chosenCheck(const RunOptions& more) {
    if (!more.check) {
        return std::nullopt;
    }
    const QString path = QString::fromStdString(*more.check);
    return readTextFile(path, maxProgramBytes).and_then([&](const QString& text) -> Result<std::optional<QString>> {
        if (text.trimmed().isEmpty()) {
            return failure(QObject::tr("%1 is empty. It should define check(answer, target).").arg(path));
        }
        return text;
    });
}

Result<RunSettings> chosenSettings(const Options& options, const RunOptions& more) {
    return chosenTemplateText(options).and_then([&](const QString& text) {
        return chosenCheck(more).map([&](const std::optional<QString>& check) {
            return RunSettings{.templateName =
                                   QFileInfo(QString::fromStdString(options.templateName)).completeBaseName(),
                               .templateText = text,
                               .model = chosenModel(options),
                               .check = check.value_or(QString()),
                               .askAgain = options.noCache};
        });
    });
}

Result<RunSettings> withAlterations(const RunSettings& settings, const QList<Alteration>& alterations) {
    return QCoro::waitFor(variedRun(settings, alterations, interruption())).map([](const VariedRun& run) {
        std::ranges::for_each(run.notes, say);
        return run.settings;
    });
}

Result<QList<RunSettings>> eachAblation(const RunSettings& settings, const RunOptions& more) {
    QList<RunSettings> runs;
    for (const std::string& kinds : more.ablations) {
        const Result<RunSettings> run =
            parseAblations(QString::fromStdString(kinds)).and_then([&](const auto& alterations) {
                return withAlterations(settings, alterations);
            });
        if (!run) {
            return tl::unexpected(run.error());
        }
        runs << *run;
    }
    return runs;
}

Result<> checkOuts(const RunOptions& more, QStringList inputs) {
    inputs << QString::fromStdString(more.check.value_or(""));
    for (const std::string& name : more.templates) {
        inputs << QString::fromStdString(name);
    }
    for (const std::string& spec : more.models) {
        inputs << argumentOf({QString::fromStdString(spec)});
    }
    for (const std::string& out : more.outs) {
        const QFileInfo file(QString::fromStdString(out));
        const QFileInfo place = file.exists() ? file : QFileInfo(file.absolutePath());
        if (out.empty() || file.isDir() || !place.isWritable() || (!file.exists() && !place.isDir())) {
            return failure(QObject::tr("Cannot write “%1”: it is a folder, or its folder is missing or read-only.")
                               .arg(file.filePath()));
        }
        if (file.isFile() &&
            std::ranges::any_of(inputs, [&](const QString& input) { return QFileInfo(input) == file; })) {
            return failure(QObject::tr("--out would replace %1, which is an input.").arg(file.filePath()));
        }
    }
    return {};
}

Result<> writeOuts(const RunStore& store, const QList<RunId>& ids, const RunOptions& more) {
    Result<> written;
    for (const std::string& out : more.outs) {
        const QString path = out == "-" ? "/dev/stdout" : QString::fromStdString(out);
        // A run that Ctrl+C has stopped is still written.
        const Watch watch{.onProgress = watching(QObject::tr("Writing %1").arg(path)).onProgress};
        written =
            written.and_then([&] { return QCoro::waitFor(exportRuns(store, ids, exportFormatOf(path), path, watch)); });
    }
    showProgress({});
    return written;
}

Result<> fetchIfMissing(const ModelChoice& model) {
    const auto missing = missingDownload(model);
    if (!missing) {
        return {};
    }
    // Ctrl+C ends the process meanwhile, and the next download goes on from there.
    struct sigaction ours = {};
    const struct sigaction plain = {};
    sigaction(SIGINT, &plain, &ours);
    Result<> fetched = fetchModel(*missing);
    sigaction(SIGINT, &ours, nullptr);
    return fetched;
}

std::function<void(const QString&)> progressTeller() {
    if (isatty(STDERR_FILENO) != 0) {
        return showProgress;
    }
    QElapsedTimer clock;
    clock.start();
    return [clock](const QString& line) mutable {
        if (constexpr qint64 intervalMs = 30'000; clock.hasExpired(intervalMs)) {
            say(line);
            clock.restart();
        }
    };
}

Watch watching(const QString& activity) {
    return {interruption(), [activity](int done, int total) {
                showProgress(activity + ": " +
                             (total > 0 ? percentText(static_cast<double>(done) / total) : countText(done)));
            }};
}

Status giveUp(const Error& error) {
    refuse(error);
    return interruption().stop_requested() ? Failure : BadUsage;
}

Status drive(const RunStore& store, const Result<QList<Claim>>& claims, const Options& options, const RunOptions& more,
             RunId baseline) {
    if (!claims) {
        return giveUp(claims.error());
    }
    QList<RunId> ids;
    for (const Claim& claim : *claims) {
        ids << claim.run;
        const Run run = QCoro::waitFor(store.run(claim.run)).value_or(Run());
        if (const Result<> fetched = fetchIfMissing(run.settings.model); !fetched) {
            refuse(fetched.error());
            return Failure;
        }
        if (claim.resumed) {
            say(QObject::tr("Going on with run %1: %2 of its %3 rows are left.")
                    .arg(QString::number(run.id), countText(run.score.left()), countText(run.score.total)));
        }
    }
    const auto onProgress = [tell = progressTeller()](const Progress& progress) { tell(progressText(progress)); };
    const auto runs = QCoro::waitFor(
        driveRuns(store, *claims, {.jobs = more.jobs, .cancel = interruption(), .onProgress = onProgress}));
    if (!runs) {
        refuse(runs.error());
        return Failure;
    }
    return conclude(store, ids, options, more, baseline);
}

Status conclude(const RunStore& store, const QList<RunId>& ids, const Options& options, const RunOptions& more,
                RunId baseline) {
    // The run is done, so its result is given even if it cannot have that name.
    const Result<> named =
        more.name.empty() ? Result<>() : QCoro::waitFor(store.rename(ids.first(), QString::fromStdString(more.name)));
    Result<> written = writeOuts(store, ids, more).and_then([&] { return named; });
    QList<Run> runs;
    QJsonArray json;
    for (const RunId id : ids) {
        const Result<Run> run = QCoro::waitFor(store.run(id));
        if (!run) {
            return refuse(run.error());
        }
        runs << *run;
        json << toJson(*run);
    }
    const bool rowsTookOutput = std::ranges::count(more.outs, "-") > 0;
    if (baseline != 0 && !rowsTookOutput) {
        const Result<> compared = printComparisons(store, baseline, ids, options.json);
        written = written ? compared : written;
    } else if (options.json && !rowsTookOutput) {
        printJson(json.size() == 1 ? json.first() : json);
    } else if (!rowsTookOutput) {
        printRuns(runs);
    }
    const auto passed = std::ranges::count_if(runs, [&](const Run& run) { return passes(store, run, more); });
    return !written ? refuse(written.error()) : passed == runs.size() ? Success : Failure;
}

} // namespace pal::cli
