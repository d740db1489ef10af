#include "core/solve/vote.h"

#include "core/answer/same_answer.h"

#include <QMap>

#include <algorithm>

namespace pal {

void countVotes(Solution& solution) {
    QMap<int, qsizetype> lastOfSample;
    for (qsizetype at = 0; at < solution.attempts.size(); ++at) {
        lastOfSample[solution.attempts[at].request.sample] = at;
    }
    QList<Vote> votes;
    QList<qsizetype> unheard;
    for (const qsizetype at : std::as_const(lastOfSample)) {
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
    solution.votes = votes;
}

} // namespace pal
