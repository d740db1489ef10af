#include "core/solve/vote.h"

#include "core/answer/same_answer.h"
#include "core/solve/repair.h"

#include <QMap>

#include <algorithm>

namespace pal {
namespace {

/// The attempt that speaks for each sample: its last. But hints are only suspicions, so where acting on them ends in a
/// broken program, the sample's earlier answer stands.
QList<qsizetype> standingAttempts(const QList<Attempt>& attempts) {
    QMap<int, qsizetype> bySample;
    for (qsizetype at = 0; at < attempts.size(); ++at) {
        const int sample = attempts[at].request.sample;
        if (!attempts[bySample.value(sample, at)].execution.answer || !isRepairable(attempts[at].execution)) {
            bySample[sample] = at;
        }
    }
    return bySample.values();
}

} // namespace

void countVotes(Solution& solution, int samples) {
    QList<Vote> votes;
    QList<qsizetype> unheard;
    for (const qsizetype at : standingAttempts(solution.attempts)) {
        const Execution& execution = solution.attempts[at].execution;
        if (execution.outcome == Outcome::ModelError || execution.outcome == Outcome::Cancelled) {
            unheard.append(at);
        } else if (const auto& answer = execution.answer) {
            const auto same =
                std::ranges::find_if(votes, [&](const Vote& vote) { return sameAnswer(vote.answer, *answer); });
            (same != votes.end() ? *same : votes.emplace_back(Vote{*answer})).attempts.append(at);
        }
    }
    std::ranges::stable_sort(votes, std::greater(), [](const Vote& vote) { return vote.attempts.size(); });

    const qsizetype lead = votes.value(0).attempts.size() - votes.value(1).attempts.size();
    if (!unheard.isEmpty() && unheard.size() >= lead) {
        solution.decidedBy = unheard.first();
    } else if (!votes.isEmpty()) {
        solution.decidedBy = votes.first().attempts.first();
    }
    solution.votes = samples > 1 ? votes : QList<Vote>();
}

} // namespace pal
