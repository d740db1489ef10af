#include "core/eval/solution_json.h"

#include "core/solve/json.h"
#include "core/store/recording_json.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace pal {
namespace {

std::optional<Attempt> attemptFrom(const QJsonObject& json) {
    const auto outcome = outcomeNamed(json["outcome"].toString());
    if (!outcome || (*outcome == Outcome::Ok) != json["answer"].isString()) {
        return std::nullopt;
    }
    Attempt attempt{.request = {.sample = std::max(1, json["sample"].toInt()) - 1},
                    .reply = {.text = json["reply"].toString(),
                              .truncated = json["truncated"].toBool(),
                              .cached = json["cached"].toBool(),
                              .notes = json["notes"].toVariant().toStringList()},
                    .program = json["program"].toString(),
                    .execution = {.outcome = *outcome,
                                  .output = json["stdout"].toString().toUtf8(),
                                  .errorOutput = json["stderr"].toString().toUtf8(),
                                  .preloaded = json["preloaded"].toVariant().toStringList(),
                                  .seconds = json["seconds"].toDouble()},
                    .modelSeconds = json["model_seconds"].toDouble(),
                    .stage = json["stage"].toString(),
                    .round = json["turn"].toInt()};
    if (*outcome == Outcome::Ok) {
        attempt.response = json["response"].toString();
        attempt.execution.answer = json["answer"].toString();
    }
    if (const QJsonValue error = json["error"]; error.isObject()) {
        attempt.execution.error = Fault{error["type"].toString(), error["message"].toString(), error["line"].toInt()};
    }
    if (const QJsonValue tokens = json["tokens"]; tokens.isObject()) {
        attempt.reply.usage = Usage{tokens["prompt"].toInt(), tokens["reply"].toInt(),
                                    json["cost"].isDouble() ? std::optional(json["cost"].toDouble()) : std::nullopt};
    }
    for (const QJsonArray hints = json["hints"].toArray(); const QJsonValue hint : hints) {
        attempt.hints.append({hint["kind"].toString(), hint["line"].toInt(), hint["message"].toString()});
    }
    return attempt;
}

} // namespace

Solution keptOf(Solution solution) {
    for (Attempt& attempt : solution.attempts) {
        attempt.request.messages.clear();
        attempt.part.reset();
        attempt.execution.artifacts.clear();
        attempt.execution.syntax.reset();
        attempt.execution.output = attempt.execution.output.right(maxStoredOutputBytes);
        attempt.execution.errorOutput = attempt.execution.errorOutput.right(maxStoredOutputBytes);
    }
    return solution;
}

QByteArray storedSolution(Solution solution) {
    return jsonToStore(keptOf(std::move(solution)));
}

Result<Solution> readSolution(const QByteArray& json) {
    const QJsonDocument document = QJsonDocument::fromJson(json);
    Solution solution{document["question"].toString(), document["model"].toString()};
    QHash<std::pair<QString, int>, int> attemptsBySample;
    for (const QJsonArray attempts = document["attempts"].toArray(); const QJsonValue entry : attempts) {
        auto attempt = attemptFrom(entry.toObject());
        if (!attempt) {
            return failure(QObject::tr("An attempt's outcome is unknown, or does not go with its answer."));
        }
        attempt->request.question = solution.question;
        attempt->request.turn = static_cast<int>(solution.attempts.size());
        attempt->number = ++attemptsBySample[{attempt->stage, attempt->request.sample}];
        solution.attempts << *attempt;
    }
    solution.decidedBy = document["deciding"].toInt(-1);
    QList<qsizetype> named{*solution.decidedBy};
    for (const QJsonArray votes = document["votes"].toArray(); const QJsonValue entry : votes) {
        Vote& vote = solution.votes.emplace_back(Vote{entry["answer"].toString()});
        for (const QJsonArray indexes = entry["attempts"].toArray(); const QJsonValue index : indexes) {
            vote.attempts << index.toInt(-1);
        }
        named << (vote.attempts.isEmpty() ? QList<qsizetype>{-1} : vote.attempts);
    }
    if (std::ranges::min(named) < 0 || std::ranges::max(named) >= solution.attempts.size()) {
        return failure(QObject::tr("Its answer or a vote comes from no attempt."));
    }
    return solution;
}

Attempt decidingAttemptOf(const QByteArray& json) {
    const Result<Solution> solution = readSolution(json);
    return solution ? solution->deciding() : Attempt();
}

std::optional<Outcome> outcomeNamed(const QString& name) {
    for (int number = 0; number <= static_cast<int>(Outcome::Cancelled); ++number) {
        if (name == QLatin1StringView(outcomeName(static_cast<Outcome>(number)))) {
            return static_cast<Outcome>(number);
        }
    }
    return std::nullopt;
}

QJsonObject furtherInputsOf(Inputs inputs) {
    inputs.remove("question");
    return toJson(inputs);
}

Inputs inputsFrom(const QString& question, const QJsonObject& further) {
    Inputs inputs = inputsFrom(further);
    inputs["question"] = question;
    return inputs;
}

} // namespace pal
