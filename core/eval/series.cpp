#include "core/eval/series.h"

#include "core/eval/wording.h"

#include <algorithm>

namespace pal {

QList<RunPoint> accuracyByVersion(const QList<Run>& runs, qint64 dataset) {
    QList<Run> oldestFirst = runs;
    std::ranges::sort(oldestFirst, {}, &Run::id);
    QList<RunPoint> points;
    QHash<QString, qsizetype> places;
    for (const Run& run : std::as_const(oldestFirst)) {
        if (run.dataset != dataset || run.isPart() || run.state != RunState::Finished || run.score.scored() == 0) {
            continue;
        }
        const Spending& spent = run.score.spending;
        const RunPoint point{run.id,        versionTitle(run),
                             run.modelName, *run.score.accuracy(),
                             spent.dollars, spent.promptTokens + spent.replyTokens};
        points.removeIf([&](const RunPoint& old) { return old.version == point.version && old.model == point.model; });
        points << point;
        places.insert(point.version, places.value(point.version, places.size()));
    }
    std::ranges::stable_sort(points, {}, [&](const RunPoint& point) { return places.value(point.version); });
    return points;
}

CostSeries accuracyAgainstCost(const QList<Run>& runs, qint64 dataset) {
    CostSeries series{accuracyByVersion(runs, dataset)};
    series.inDollars =
        std::ranges::all_of(series.points, [](const RunPoint& point) { return point.dollars.has_value(); });
    std::ranges::stable_sort(series.points, {}, [&](const RunPoint& point) {
        return series.inDollars ? *point.dollars : static_cast<double>(point.tokens);
    });
    return series;
}

QList<OutcomeBar> outcomeBars(const Score& score) {
    QList<OutcomeBar> bars;
    const auto add = [&](const QString& title, int rows, const RowQuery& filter) {
        const QString share = isScored(filter.verdicts.first())
                                  ? percentText(static_cast<double>(rows) / score.scored())
                                  : QObject::tr("not scored");
        bars.append({title, rows, filter, QString("%1 (%2)").arg(countText(rows), share)});
    };
    for (const auto& [verdict, rows] : score.verdicts.asKeyValueRange()) {
        if (verdict != Verdict::Failed) {
            add(verdictTitle(verdict), rows, {.verdicts = {verdict}});
            continue;
        }
        for (const auto& [outcome, failed] : score.failures.asKeyValueRange()) {
            add(causeTitle(outcomeName(outcome)), failed, {{verdict}, outcomeName(outcome)});
        }
    }
    return bars;
}

} // namespace pal
