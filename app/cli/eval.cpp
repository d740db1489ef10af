#include "app/cli/run_steps.h"

#include "app/cli/interrupt.h"
#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/base/files.h"
#include "core/dataset/public_sets.h"
#include "core/eval/run_json.h"
#include "core/eval/wording.h"
#include "core/model/prices.h"
#include "core/model/providers.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonArray>
#include <QRegularExpression>

#include <mutex>

namespace pal::cli {
namespace {

Result<Shard> chosenShard(const RunOptions& more) {
    const auto match = QRegularExpression(R"(\A(\d{1,9})/(\d{1,9})\z)").match(QString::fromStdString(more.shard));
    if (!match.hasMatch()) {
        return failure(QObject::tr("--shard takes I/N, such as 2/4."));
    }
    return Shard{match.captured(1).toInt(), match.captured(2).toInt()};
}

/// One --base-url serves every model that is on a server. Several go with the models in order.
Result<QList<Options>> eachModel(const Options& options, const RunOptions& more) {
    if (more.baseUrls.size() > 1 && more.baseUrls.size() != more.models.size()) {
        return failure(QObject::tr("Give one --base-url, or one for each --model."));
    }
    if (more.models.size() <= 1) {
        return QList{options};
    }
    QList<Options> all;
    for (const std::string& spec : more.models) {
        const bool isHere = findProvider(kindOf({QString::fromStdString(spec)})) == nullptr;
        Options one = options;
        one.model = spec;
        one.baseUrl = more.baseUrls.size() > 1 ? more.baseUrls.at(all.size()) : isHere ? "" : options.baseUrl;
        all << one;
    }
    return all;
}

Result<QList<RunSettings>> eachRun(const Options& options, const RunOptions& more) {
    const auto shard = chosenShard(more);
    const auto models = eachModel(options, more);
    if (!shard || !models) {
        return tl::unexpected(shard ? models.error() : shard.error());
    }
    QList<RunSettings> runs;
    // A model's runs stay together, so that a local one is loaded once.
    for (Options one : *models) {
        for (const std::string& name : more.templates.empty() ? std::vector{options.templateName} : more.templates) {
            one.templateName = name;
            const auto each = chosenSettings(one, more).and_then([&](RunSettings settings) {
                settings.shard = *shard;
                return more.ablations.empty() ? QList{settings} : eachAblation(settings, more);
            });
            if (!each) {
                return each;
            }
            runs << *each;
        }
    }
    if (runs.size() > 1 && !more.name.empty()) {
        return failure(QObject::tr("--name is for one run, and this makes %1.").arg(runs.size()));
    }
    if (runs.size() > 1 && shard->count > 1 && !more.outs.empty()) {
        return failure(
            QObject::tr("A shard's file holds one run, so that it can be merged. Give one template and one model."));
    }
    return runs;
}

Result<QString> datasetPath(const QString& subject) {
    if (subject == "-") {
        constexpr qint64 maxPipedBytes = 256 << 20;
        QFile input;
        input.open(stdin, QIODevice::ReadOnly);
        return readText(input, QObject::tr("Standard input"), maxPipedBytes).and_then(savePastedRows);
    }
    const auto set = QFileInfo(subject).isFile() ? std::nullopt : findPublicSet(subject);
    if (!set) {
        if (QFileInfo::exists(subject)) {
            return subject;
        }
        QStringList names;
        for (const PublicSet& known : publicSets()) {
            names << known.name;
        }
        return failure(
            QObject::tr("There is no file %1. The public data sets are: %2.").arg(subject, names.join(", ")));
    }
    say(creditOf(*set));
    const auto onProgress = [](qint64 done, qint64 /*total*/) {
        showProgress(QObject::tr("Downloading: %1 kB").arg(done / 1000));
    };
    return QCoro::waitFor(fetchPublicSet(*set, onProgress, interruption()));
}

/// The rows may be read twice, and what was found is said once.
std::function<void(const DatasetSummary&)> noteTeller(bool skipBadRows) {
    return [skipBadRows, told = std::make_shared<std::once_flag>()](const DatasetSummary& summary) {
        QStringList notes = summary.layout.notes;
        if (summary.bad > 0) {
            notes << (skipBadRows ? summary.problemsText() + QObject::tr("\nThose rows are left out.")
                                  : QObject::tr("Some rows cannot be used. Mend them, or give --skip-bad-rows."));
        } else if (summary.labelled == 0) {
            notes << QObject::tr("No row has a label. --column label=NAME names their column.");
        }
        std::call_once(*told, [&] {
            QMetaObject::invokeMethod(QCoreApplication::instance(), [notes] { std::ranges::for_each(notes, say); });
        });
    };
}

Result<Plan> chosenPlan(const Options& options, const RunOptions& more) {
    const QString subject = QString::fromStdString(options.subject);
    QStringList columns;
    for (const std::string& column : more.columns) {
        columns << QString::fromStdString(column);
    }
    const auto mapping = mappingFromText(columns.join('\n'));
    const auto runs = checkOuts(more, {subject}).and_then([&] { return eachRun(options, more); });
    if (!mapping || !runs) {
        return tl::unexpected(mapping ? runs.error() : mapping.error());
    }
    QStringList inputs;
    for (const RunSettings& run : *runs) {
        inputs << parseTemplate(run.templateText).value_or(Template()).inputs;
    }
    inputs.removeDuplicates();
    return datasetPath(subject).map([&](const QString& path) {
        const FileRows file{{path, *mapping, inputs}, more.limit, more.skipBadRows, noteTeller(more.skipBadRows)};
        const QString name = subject == "-" ? QObject::tr("standard input") : QFileInfo(subject).completeBaseName();
        return Plan{name, rowsOfFile(file, interruption()), *runs, more.fresh};
    });
}

QString textOf(const Estimate& estimate) {
    return QString("%1, %2. %3")
        .arg(estimate.settings.templateName, estimate.settings.model.spec, estimateText(estimate));
}

void printEstimates(const QList<Estimate>& estimates, bool asJson) {
    QJsonArray json;
    for (const Estimate& estimate : estimates) {
        json << toJson(estimate);
        print(asJson ? QString() : textOf(estimate) + '\n');
    }
    if (asJson) {
        printJson(json.size() == 1 ? json.first() : json);
    }
}

} // namespace

Status evaluate(const Options& options, const RunOptions& more) {
    const Result<Plan> plan = chosenPlan(options, more);
    if (!plan) {
        return giveUp(plan.error());
    }
    const RunStore store;
    const Watch reading = watching(QObject::tr("Reading rows"));
    const auto hasPrice = [](const RunSettings& run) { return costOf(run.model, 0, 0).has_value(); };
    if (more.estimate || std::ranges::any_of(plan->runs, hasPrice)) {
        const auto estimates = QCoro::waitFor(estimateRuns(store, *plan, more.jobs, reading));
        if (!estimates) {
            return giveUp(estimates.error());
        }
        if (more.estimate) {
            printEstimates(*estimates, options.json);
            return Success;
        }
        for (const Estimate& estimate : *estimates) {
            say(QObject::tr("Estimate: %1").arg(textOf(estimate)));
        }
    }
    return drive(store, QCoro::waitFor(startRuns(store, *plan, reading)), options, more);
}

} // namespace pal::cli
