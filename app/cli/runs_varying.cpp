#include "app/cli/run_steps.h"

#include "app/cli/terminal.h"
#include "core/base/files.h"

namespace pal::cli {
namespace {

Result<QList<RunSettings>> eachAlteration(const RunSettings& settings, const Options& options, const RunOptions& more) {
    Result<QList<RunSettings>> runs = eachAblation(settings, more);
    if (runs && options.repairHints) {
        runs = withAlterations(settings, {{Alteration::Kind::HintRepair}}).map([&](const RunSettings& run) {
            return *runs << run;
        });
    }
    if (runs && runs->isEmpty()) {
        return failure(QObject::tr("Say what to change, with --repair-hints or --ablate KIND."));
    }
    if (runs && runs->size() > 1 && !more.name.empty()) {
        return failure(QObject::tr("--name is for one run, and this makes %1.").arg(runs->size()));
    }
    return runs;
}

} // namespace

Status vary(const Options& options, const RunOptions& more) {
    const RunStore store;
    const Result<Run> original = checkOuts(more).and_then([&] { return chosenRun(store, options.subject); });
    const auto runs = original.and_then([&](const Run& run) { return eachAlteration(run.settings, options, more); });
    if (!runs) {
        return giveUp(runs.error());
    }
    QList<Claim> claims;
    for (const RunSettings& settings : *runs) {
        const Result<Claim> claim = QCoro::waitFor(repeatRun(store, original->id, settings, Repeat::AllRows));
        if (!claim) {
            return giveUp(claim.error());
        }
        claims << *claim;
    }
    return drive(store, claims, options, more, original->id);
}

Status ablate(const Options& options, const RunOptions& more) {
    RunOptions asked = more;
    asked.ablations = {options.subject};
    const auto runs = checkOuts(more, {QString::fromStdString(options.templateName)})
                          .and_then([&] { return chosenSettings(options, more); })
                          .and_then([&](const RunSettings& settings) { return eachAblation(settings, asked); });
    if (!runs) {
        return giveUp(runs.error());
    }
    const RunSettings& ablated = runs->first();
    bool isPrinted = more.outs.empty();
    for (const std::string& out : more.outs) {
        if (out == "-") {
            isPrinted = true;
        } else if (const Result<> saved =
                       writeFileAtomically(QString::fromStdString(out), ablated.templateText.toUtf8());
                   !saved) {
            return refuse(saved.error());
        }
    }
    if (options.json) {
        printJson(QJsonObject{{"template", ablated.templateName}, {"text", ablated.templateText}});
    } else if (isPrinted) {
        print(ablated.templateText);
    }
    return Success;
}

} // namespace pal::cli
