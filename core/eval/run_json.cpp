#include "core/eval/run_json.h"

#include "core/eval/wording.h"

#include <QJsonArray>

namespace pal {
namespace {

template <typename Value>
QJsonValue orNull(const std::optional<Value>& value) {
    return value ? QJsonValue(*value) : QJsonValue();
}

QJsonValue orNull(const QString& text) {
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

QJsonObject tokensOf(qint64 prompt, qint64 reply) {
    return {{"prompt", prompt}, {"reply", reply}};
}

} // namespace

QJsonObject toJson(const Run& run) {
    const Score& score = run.score;
    QJsonObject outcomes;
    for (const auto& [outcome, rows] : score.outcomes.asKeyValueRange()) {
        outcomes[outcomeName(outcome)] = rows;
    }
    QJsonObject verdicts;
    for (const auto& [verdict, rows] : score.verdicts.asKeyValueRange()) {
        verdicts[verdictName(verdict)] = rows;
    }
    QJsonArray causes;
    for (const auto& [cause, rows] : score.causes) {
        causes << QJsonObject{{"cause", cause}, {"title", causeTitle(cause)}, {"rows", rows}};
    }
    QJsonArray hints;
    for (const auto& [kind, rows] : score.hints) {
        hints << QJsonObject{{"hint", kind}, {"title", hintGroupTitle(kind)}, {"rows", rows}};
    }
    const auto accuracy = score.accuracy();
    const Spending& spent = score.spending;
    return {{"run", run.id},
            {"name", orNull(run.name)},
            {"created", run.created.toUTC().toString(Qt::ISODate)},
            {"dataset", run.datasetName},
            {"template", run.settings.templateName},
            {"template_version", run.templateVersion},
            {"model", run.modelName},
            {"files", toJson(run.files)},
            {"shard", QJsonArray{run.settings.shard.index, run.settings.shard.count}},
            {"rerun_of", run.rerunOf != 0 ? run.rerunOf : QJsonValue()},
            {"state", stateName(run.state)},
            {"halted_by", orNull(run.haltedBy)},
            {"total", score.total},
            {"scored", score.scored()},
            {"correct", score.count(Verdict::Right)},
            {"accuracy", accuracy ? accuracy->value : QJsonValue()},
            {"interval", accuracy ? QJsonArray{accuracy->low, accuracy->high} : QJsonValue()},
            {"first_attempt_accuracy", accuracy ? score.firstAccuracy().value_or(Proportion()).value : QJsonValue()},
            {"outcomes", outcomes},
            {"verdicts", verdicts},
            {"causes", causes},
            {"hints", hints},
            {"tokens", tokensOf(spent.promptTokens, spent.replyTokens)},
            {"replies", spent.replies},
            {"cached", spent.cachedReplies},
            {"cost", orNull(spent.dollars)},
            {"paid", spent.dollars ? spent.paidDollars : QJsonValue()},
            {"seconds", run.seconds}};
}

QJsonObject toJson(const RowSummary& row) {
    return {{"row", row.number},
            {"verdict", verdictName(row.verdict)},
            {"cause", orNull(row.cause)},
            {"hint", orNull(row.hint)},
            {"explanation", orNull(row.explanation)}};
}

QJsonObject toJson(const Estimate& estimate) {
    return {{"template", estimate.settings.templateName},
            {"model", estimate.settings.model.spec},
            {"total", estimate.rows},
            {"requests", estimate.requests},
            {"tokens", tokensOf(estimate.promptTokens, estimate.replyTokens)},
            {"cost", orNull(estimate.dollars)},
            {"most_cost", orNull(estimate.mostDollars)},
            {"seconds", orNull(estimate.seconds)},
            {"based_on", estimate.basis != 0 ? estimate.basis : QJsonValue()}};
}

} // namespace pal
