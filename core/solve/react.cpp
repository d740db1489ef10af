#include "core/solve/react.h"

#include "core/solve/react_text.h"
#include "core/solve/repair.h"

#include <QObject>

namespace pal {

Attempt firstTurn(Attempt first, const Problem& problem) {
    first.round = 1;
    if (!first.part) {
        first.part = std::make_shared<Part>(Part{std::make_shared<Problem>(problem)});
    }
    return first;
}

std::optional<Attempt> nextTurn(const Attempt& turn, const Problem& problem) {
    const Execution& execution = turn.execution;
    if (turn.round >= problem.maxTurns || !(isObserved(execution) || isRepairable(execution))) {
        return std::nullopt;
    }
    Part part = *turn.part;
    // A program that raised an error has still done what came before that.
    const bool wasUnwritable = execution.outcome == Outcome::InvalidAnswer && execution.answerSource.isEmpty();
    if (!turn.program.isEmpty() && execution.outcome != Outcome::Truncated && !endsProcess(execution.outcome) &&
        !wasUnwritable) {
        part.earlier.push_back(turn.program.toStdString());
    }
    const int round = turn.round + 1;
    const QString observation = observationLabel + (' ' + observationOf(execution, turn.program)) +
                                (round == problem.maxTurns ? "\n\nThis is your last turn. Give the final answer." : "");
    return Attempt{.request = carriedOn(turn.request, spokenTurn(turn), observation),
                   .number = round,
                   .stage = turn.stage,
                   .round = round,
                   .part = std::make_shared<Part>(part)};
}

void noteLastTurn(Attempt& turn, const Problem& problem) {
    if (turn.round == problem.maxTurns && isObserved(turn.execution)) {
        turn.execution.error = {"TurnLimit",
                                QObject::tr("There was no final answer by turn %1, the last.").arg(problem.maxTurns)};
    }
}

} // namespace pal
