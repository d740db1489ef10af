#include "app/cli/run_steps.h"

#include "app/cli/chosen_rows.h"
#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/eval/run_json.h"
#include "core/eval/wording.h"
#include "core/model/prices.h"
#include "core/model/providers.h"

#include <QJsonArray>
#include <QRegularExpression>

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

Result<Plan> chosenPlan(const Options& options, const RunOptions& more) {
    const QString subject = QString::fromStdString(options.subject);
    const auto runs = checkOuts(more, {subject}).and_then([&] { return eachRun(options, more); });
    if (!runs) {
        return tl::unexpected(runs.error());
    }
    QStringList inputs;
    for (const RunSettings& run : *runs) {
        inputs << parseTemplate(run.templateText).value_or(Template()).inputs;
    }
    inputs.removeDuplicates();
    return chosenRows(subject, inputs, more).map([&](const RowSource& rows) {
        return Plan{datasetNameOf(subject), rows, *runs, more.fresh};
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
