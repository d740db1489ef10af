#include "core/eval/estimate.h"

#include "core/base/background.h"
#include "core/eval/preparation.h"
#include "core/eval/runner.h"
#include "core/model/prices.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/examples.h"

#include <algorithm>
#include <cmath>

namespace pal {
namespace {

int tokensIn(const QString& text) {
    return estimateSize({.messages = {{Role::User, text}}}).tokens;
}

struct Prompts {
    int rows = 0;
    qint64 tokens = 0;
};

/// Only the first row is rendered: the others differ from it by their inputs alone.
Result<QList<Prompts>> measurePrompts(const RowSource& rows, const QList<std::pair<Template, Shard>>& runs,
                                      const Watch& watch) {
    QList<Prompts> all(runs.size());
    QList<int> aroundInputs;
    int done = 0;
    const auto measure = [&](const RunRow& row) -> Result<> {
        for (qsizetype index = 0; const auto& [source, shard] : runs) {
            const int tokens = tokensIn(row.inputsFor(source).values().join(' '));
            if (done == 0) {
                const Result<Problem> problem = row.pose(source);
                if (!problem) {
                    return tl::unexpected(problem.error());
                }
                aroundInputs << estimateSize(problem->request).tokens - tokens;
            }
            if ((row.number - 1) % shard.count == shard.index - 1) {
                ++all[index].rows;
                all[index].tokens += aroundInputs[index] + tokens;
            }
            ++index;
        }
        return watch.reach(++done, 0);
    };
    return rows(measure).map([&] { return all; });
}

double tokensOfAnExample(const Prepared& run) {
    const QList<Example> examples = findExamples(splitLines(run.settings.templateText)).all;
    double tokens = 0;
    for (const Example& example : examples) {
        tokens += tokensIn(example.reply);
    }
    return examples.isEmpty() ? run.source.maxTokens / 4.0 : tokens / static_cast<double>(examples.size());
}

/// The model's latest run that asked it something; with this template, if there is one.
const Run* basisFor(const Prepared& run, const QList<Run>& earlier) {
    const Run* found = nullptr;
    for (const Run& other : earlier) {
        const Spending& spent = other.score.spending;
        if (other.settings.model == run.settings.model && spent.replies > spent.cachedReplies) {
            if (other.settings.templateName == run.settings.templateName) {
                return &other;
            }
            found = found != nullptr ? found : &other;
        }
    }
    return found;
}

Estimate estimateOf(const Prepared& run, const Prompts& prompts, const Run* basis, int jobs) {
    const Template& source = run.source;
    const Spending spent = basis != nullptr ? basis->score.spending : Spending();
    const bool isAlike = basis != nullptr && basis->settings.templateName == run.settings.templateName;
    double requestsPerRow = source.samples;
    if (isAlike) {
        const int samples = parseTemplate(basis->settings.templateText).value_or(Template()).samples;
        const double attempts =
            spent.replies / static_cast<double>(samples * std::max(1, basis->score.total - basis->score.left()));
        requestsPerRow *= std::clamp<double>(attempts, 1, source.attempts);
    }
    const bool knowsReplies = isAlike && spent.replyTokens > 0;
    const double replyTokens =
        knowsReplies ? static_cast<double>(spent.replyTokens) / spent.replies : tokensOfAnExample(run);
    const double requests = requestsPerRow * prompts.rows;
    const auto promptTokens = static_cast<double>(prompts.tokens);
    Estimate estimate{.settings = run.settings,
                      .rows = prompts.rows,
                      .requests = std::llround(requests),
                      .promptTokens = std::llround(requestsPerRow * promptTokens),
                      .replyTokens = std::llround(requests * replyTokens),
                      .basis = knowsReplies ? basis->id : 0};
    if (basis != nullptr) {
        const int atOnce =
            std::max(1, std::min(jobs > 0 ? jobs : defaultJobs(run.settings.model), prompts.rows * source.samples));
        estimate.seconds = requests * spent.seconds / (spent.replies - spent.cachedReplies) / atOnce;
    }
    // Priced by the million, since a run's tokens may not fit an int.
    constexpr int million = 1'000'000;
    if (const auto promptPrice = costOf(run.settings.model, million, 0)) {
        const double replyPrice = costOf(run.settings.model, 0, million).value_or(0);
        const auto priced = [&](double in, double out) { return (in * *promptPrice + out * replyPrice) / million; };
        estimate.dollars = priced(requestsPerRow * promptTokens, requests * replyTokens);
        // Each repair's prompt holds the replies before it.
        const double mostPerRow = source.samples * source.attempts;
        const double mostOut = mostPerRow * prompts.rows * source.maxTokens;
        estimate.mostDollars = priced(mostPerRow * promptTokens + mostOut * (source.attempts - 1) / 2, mostOut);
    }
    return estimate;
}

} // namespace

QCoro::Task<Result<QList<Estimate>>> estimateRuns(RunStore store, Plan plan, int jobs, Watch watch) {
    const auto prepared = co_await prepare(plan.runs);
    if (!prepared) {
        co_return tl::unexpected(prepared.error());
    }
    QList<std::pair<Template, Shard>> shapes;
    for (const Prepared& run : *prepared) {
        shapes.emplace_back(run.source, run.settings.shard);
    }
    const auto measure = [rows = plan.rows, shapes, watch] { return measurePrompts(rows, shapes, watch); };
    const auto prompts = co_await inBackground(measure);
    const auto earlier = co_await store.runs();
    if (!prompts || !earlier) {
        co_return tl::unexpected(prompts ? earlier.error() : prompts.error());
    }
    QList<Estimate> estimates;
    for (const Prepared& run : *prepared) {
        estimates << estimateOf(run, prompts->at(estimates.size()), basisFor(run, *earlier), jobs);
    }
    co_return estimates;
}

} // namespace pal
