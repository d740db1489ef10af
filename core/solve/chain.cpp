#include "core/solve/chain.h"

#include "core/access/file_identity.h"
#include "core/contract/contract.h"
#include "core/prompt/placeholders.h"
#include "core/solve/attempt.h"
#include "core/solve/recording.h"
#include "core/solve/values.h"
#include "core/solve/vote.h"

#include <QObject>

#include <algorithm>

namespace pal {
namespace {

// The usual request repeats the question, of which a stage answers only a part.
constexpr const char* stageRepairWording =
    "That did not work:\n{error}\n\nDo the same again, whole, without that mistake.";

Error inStage(const Stage& stage, const Error& error) {
    return {QObject::tr("Stage “%1”: %2").arg(stage.name, error.message)};
}

/// It can be posed before its values are there, to find what else is wrong.
Result<Problem> poseStage(const Stage& stage, const Problem& whole, const Values& values) {
    Template source = withValues(stage, values);
    Inputs known = whole.inputs;
    Inputs inputs = known;
    for (const QString& name : stage.takes) {
        inputs[name] = values.value(name).text;
        known[name] = values.contains(name) ? inputs[name] : name;
    }
    inputs.removeIf(
        [&](Inputs::iterator input) { return input.key() != "question" && !source.inputs.contains(input.key()); });
    if (!stage.uses.isEmpty() && !stage.text.trimmed().isEmpty()) {
        inputs["question"] = fillPlaceholders(stage.text, known);
    }
    if (source.repair.isEmpty()) {
        source.repair = stageRepairWording;
    }
    return poseProblem(source, inputs)
        .map([&](Problem problem) {
            problem.request.question = whole.inputs["question"];
            problem.trace = whole.trace;
            problem.environment.limits.traceBytes = whole.environment.limits.traceBytes;
            return problem;
        })
        .map_error([&](const Error& error) { return inStage(stage, error); });
}

/// All that a stage depends on, but for the stages before it.
QStringList basisOf(const Stage& stage, const Problem& whole) {
    const AccessInForce given = accessInForce();
    QStringList basis{whole.chain->settings,
                      stage.name,
                      stage.uses,
                      stage.text,
                      QString::number(given.revision),
                      QString::number(static_cast<int>(stage.source.answerType))};
    std::ranges::transform(given.access.files, std::back_inserter(basis), fileStamp);
    return basis << whole.inputs.values();
}

/// It has failed already if the stage cannot be posed with these values.
Attempt firstAttemptOf(const Stage& stage, const std::shared_ptr<const Problem>& whole, const Values& values) {
    const Result<Problem> posed = poseStage(stage, *whole, values);
    const Part part{.problem = posed ? std::make_shared<Problem>(*posed) : whole,
                    .chain = whole,
                    .values = values,
                    .basis = basisOf(stage, *whole)};
    Attempt first{.request = part.problem->request, .stage = stage.name, .part = std::make_shared<Part>(part)};
    if (!posed) {
        first.execution = Execution::failed(Outcome::InvalidAnswer, "BadValue", posed.error().message);
    }
    return first;
}

/// The stage's solution from attempts that need no asking or running.
Solution told(const QList<Attempt>& attempts, const SolveListener& listener) {
    Solution solution{.attempts = attempts};
    for (const Attempt& attempt : attempts) {
        listener.onAsked(attempt);
        listener.onAttempted(attempt);
    }
    countVotes(solution, attempts.first().part->problem->samples);
    return solution;
}

QCoro::Task<Solution> solveStage(Attempt first, std::shared_ptr<Model> model, Sandbox& sandbox, SolveListener listener,
                                 std::stop_token stop) {
    if (first.execution.error) {
        co_return told(QList<Attempt>(1, first), listener);
    }
    co_return co_await solveFrom(first, *first.part->problem, model, sandbox, listener, stop);
}

/// Empty unless they are of this very stage, and came to an answer.
QList<Attempt> stillGood(QList<Attempt> settled, const Attempt& first) {
    settled.removeIf([&](const Attempt& attempt) { return !attempt.part || attempt.part->basis != first.part->basis; });
    for (Attempt& attempt : settled) {
        attempt.reply.cached = true;
        attempt.response = attempt.part->problem->contract ? attempt.response : QString();
        auto part = std::make_shared<Part>(*attempt.part);
        part->chain = first.part->chain;
        attempt.part = part;
    }
    const bool answered =
        !settled.isEmpty() && settled.first().request.turn == first.request.turn && told(settled, {}).result().answer;
    return answered ? settled : QList<Attempt>();
}

/// The result decides, or else the failure that kept it from being reached. Words that follow it explain it.
void append(Solution& whole, Solution part, const Stage& stage, const Chain& chain) {
    const qsizetype offset = whole.attempts.size();
    const std::optional<QString> answer = part.result().answer;
    const qsizetype deciding = offset + (&part.deciding() - part.attempts.constData());
    whole.attempts << part.attempts;
    whole.halted = part.halted;
    if (!whole.decidedBy && (stage.name == chain.result || !answer)) {
        whole.decidedBy = deciding;
        for (Vote& vote : part.votes) {
            std::ranges::for_each(vote.attempts, [&](qsizetype& index) { index += offset; });
        }
        whole.votes = part.votes;
    } else if (whole.decidedBy && stage.isWords && answer) {
        whole.attempts[*whole.decidedBy].response = *answer;
    }
}

} // namespace

Result<Problem> poseChain(const Template& source, const Inputs& inputs) {
    Problem whole{.environment = source.environment,
                  .method = Method::Chain,
                  .samples = answeringPart(source).samples,
                  .inputs = completeInputs(source, inputs),
                  .needs = source.needs,
                  .chain = source.chain};
    for (const QString& name : source.inputs) {
        const auto takesIt = [&](const Stage& stage) {
            return stage.source.inputs.contains(name) ||
                   (!stage.uses.isEmpty() && !findPlaceholders(stage.text, {name}).isEmpty());
        };
        if (std::ranges::none_of(source.chain->stages, takesIt)) {
            return failure(
                QObject::tr("No stage lists “%1” in its inputs, so it would not reach the model.").arg(name));
        }
        if (!whole.inputs.contains(name)) {
            return failure(QObject::tr("The template needs a value for its input “%1”.").arg(name));
        }
    }
    for (auto name = inputs.keyBegin(); name != inputs.keyEnd(); ++name) {
        if (*name != "question" && !source.inputs.contains(*name)) {
            return failure(QObject::tr("The chain has no input “%1”. Declare it in “inputs”.").arg(*name));
        }
    }
    for (const Stage& stage : source.chain->stages) {
        const Result<Problem> posed = poseStage(stage, whole, {});
        if (!posed) {
            return posed;
        }
        whole.request = whole.request.messages.isEmpty() ? posed->request : whole.request;
    }
    return whole;
}

QCoro::Task<Result<>> vetStages(std::shared_ptr<const Chain> chain, Sandbox& sandbox, std::stop_token stop) {
    for (qsizetype at = 0; chain && at < chain->stages.size() && !stop.stop_requested(); ++at) {
        const Stage& stage = chain->stages[at];
        const Result<> vetted = co_await vetContract(stage.source.contract, sandbox, stop);
        if (!vetted) {
            co_return Result<>(failure(inStage(stage, vetted.error()).message, static_cast<int>(stage.lines.first)));
        }
    }
    co_return Result<>();
}

QCoro::Task<Solution> solveChain(Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox,
                                 SolveListener listener, std::stop_token stop, QList<Attempt> settled) {
    const auto whole = std::make_shared<const Problem>(problem);
    Solution solution{problem.request.question, model->name()};
    const Result<> vetted = co_await vetStages(problem.chain, sandbox, stop);
    if (!vetted || stop.stop_requested()) {
        co_return unasked(solution, problem.request, vetted);
    }
    Values values;
    for (const Stage& stage : problem.chain->stages) {
        Attempt first = firstAttemptOf(stage, whole, values);
        first.request.turn = static_cast<int>(solution.attempts.size());
        const QList<Attempt> kept = stillGood(settled, first);
        Solution part;
        if (kept.isEmpty()) {
            settled.clear();
            part = co_await solveStage(first, model, sandbox, listener, stop);
        } else {
            part = told(kept, listener);
        }
        append(solution, part, stage, *problem.chain);
        if (!part.result().answer) {
            break;
        }
        values.insert(valuesOf(stage, part.result()));
    }
    co_return solution;
}

QCoro::Task<> followEdit(Attempt edited, QList<Attempt> known, std::shared_ptr<Model> model, Sandbox& sandbox,
                         SolveListener listener, std::stop_token stop) {
    const std::shared_ptr<const Problem> whole = edited.part->chain;
    const QList<Stage>& stages = whole->chain->stages;
    Values values = edited.part->values;
    Execution last = edited.execution;
    for (auto stage = std::ranges::find(stages, edited.stage, &Stage::name); last.answer && stage + 1 < stages.end();) {
        values.insert(valuesOf(*stage, last));
        Attempt first = firstAttemptOf(*++stage, whole, values);
        const auto own = std::find_if(known.crbegin(), known.crend(), [&](const Attempt& attempt) {
            return attempt.stage == first.stage && attempt.round == 0 && !attempt.program.isEmpty();
        });
        std::shared_ptr<Model> writer = model;
        if (!model && own == known.crend()) {
            first.execution = Execution::failed(Outcome::NoProgram, needsModelError,
                                                QObject::tr("Only the model can do this stage with the new values."));
        } else if (!model) {
            auto once = std::make_shared<Problem>(*first.part->problem);
            once->attempts = once->samples = 1;
            auto part = std::make_shared<Part>(*first.part);
            part->problem = once;
            first.part = part;
            writer = replayOf({.inputs = whole->inputs, .replies = {Reply{own->reply.text}}});
        }
        const Solution solution = co_await solveStage(first, writer, sandbox, listener, stop);
        last = solution.result();
    }
}

} // namespace pal
