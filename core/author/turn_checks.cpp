#include "core/author/turn_checks.h"

#include "core/prompt/needs.h"
#include "core/solve/react_text.h"
#include "core/solve/recording.h"

#include <QObject>

namespace pal {

ExampleRun runTurns(const QString& reply, const Template& source, Sandbox& sandbox, const std::stop_token& stop) {
    const QList<WorkedTurn> worked = readWorkedTurns(reply);
    Recording recording;
    for (const WorkedTurn& turn : worked) {
        recording.replies << Reply{turn.reply};
    }
    const Problem problem{.request = {.messages = {{Role::User, {}}}},
                          .environment = exampleEnvironment(source),
                          .method = Method::React,
                          .answerType = source.answerType,
                          .maxTurns = static_cast<int>(worked.size()),
                          .contract = source.contract};
    const QList<Attempt> turns = QCoro::waitFor(solve(problem, replayOf(recording), sandbox, {}, stop)).attempts;
    const Execution& last = turns.last().execution;
    ExampleRun run{turns.last().program, last.outcome, last.answer, last.error.value_or(Fault())};
    for (qsizetype at = 0; at + 1 < turns.size() && !run.misquote; ++at) {
        const QString real = observationOf(turns[at].execution, turns[at].program);
        if (real.simplified() != worked[at].observation.simplified()) {
            run.misquote = {worked[at].observationLines, real};
        }
    }
    return run;
}

Flaw misquoteFlaw(const Example& example, const Misquote& misquote) {
    constexpr qsizetype maxShownCharacters = 200;
    const qsizetype first = example.replyLine + misquote.lines.first;
    return {Flaw::Severity::Error, "wrong_observation", static_cast<int>(first + 1),
            QObject::tr("The program above really gives: %1").arg(misquote.real.left(maxShownCharacters).simplified()),
            Fix{QObject::tr("Write that"),
                {first, misquote.lines.size(), (observationLabel + (' ' + misquote.real)).split('\n')}}};
}

} // namespace pal
