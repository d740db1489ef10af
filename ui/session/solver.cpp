#include "ui/session/solver.h"

#include "core/solve/artifacts.h"
#include "core/solve/attempt.h"
#include "core/solve/chain.h"
#include "core/solve/repair.h"

#include <QElapsedTimer>
#include <QPointer>

namespace pal::ui {
namespace {

constexpr int streamPaceMs = 25;

QString summary(const Solution& solution, qint64 milliseconds) {
    const Execution& result = solution.result();
    if (result.outcome == Outcome::Cancelled) {
        return Solver::tr("Stopped");
    }
    const QString status =
        (result.answer ? Solver::tr("Answered after %1, in %2 s") : Solver::tr("No answer after %1, in %2 s"))
            .arg(describeEffort(solution.attempts))
            .arg(static_cast<double>(milliseconds) / 1000, 0, 'f', 1);
    return solution.deciding().reply.cached ? Solver::tr("%1, from the reply cache").arg(status) : status;
}

} // namespace

Solver::Solver(AttemptList& attempts, Sandbox& sandbox, ChosenModel& model)
    : m_attempts(attempts), m_sandbox(sandbox), m_model(model) {
    m_streamPace.setSingleShot(true);
    connect(&m_streamPace, &QTimer::timeout, this, &Solver::showPartialReplies);
}

Solver::~Solver() {
    ++m_run;
    m_stop.request_stop();
}

std::stop_token Solver::begin() {
    ++m_run;
    std::exchange(m_stop, {}).request_stop();
    m_streamPace.stop();
    m_partialReplies.clear();
    for (const int id : std::exchange(m_entries, {})) {
        m_attempts.update(id, [](Entry& replaced) {
            if (std::exchange(replaced.stage, Entry::Stage::Done) != Entry::Stage::Done) {
                replaced.attempt.execution =
                    Execution::failed(Outcome::Cancelled, "Cancelled", tr("Stopped for a new run."));
            }
        });
    }
    m_busy = true;
    emit busyChanged();
    return m_stop.get_token();
}

void Solver::end(const QString& status) {
    m_busy = false;
    emit statusChanged(status);
    emit busyChanged();
}

void Solver::stop() {
    m_stop.request_stop();
}

QCoro::Task<> Solver::ask(Problem problem, Recording source, CacheUse cache) {
    const std::stop_token stop = begin();
    const QPointer self(this);
    const int run = m_run;
    emit statusChanged(tr("Opening the model…"));
    const auto model = co_await m_model.open();
    if (!self || run != m_run) {
        co_return;
    }
    if (!model) {
        end({});
        emit failed(model.error().message);
        co_return;
    }
    source.model = (*model)->name();
    // To run the same text again is to want all of it done again.
    const bool isEdited =
        cache == CacheUse::Reuse && source.model == m_source.model && source.templateText != m_source.templateText;
    const QList<Attempt> settled = isEdited ? m_stages : QList<Attempt>();
    m_recording = m_source = source;
    m_showsRecording = false;
    const std::shared_ptr<Model> cached = withReplyCache(*model, cache);
    co_await solveWith(problem, cached, stop, settled);
}

void Solver::replay(const Recording& recording) {
    if (const auto problem = poseProblem(recording)) {
        const std::stop_token stop = begin();
        m_recording = m_source = recording;
        m_showsRecording = true;
        if (recording.replies.isEmpty()) {
            m_attempts.removeModelAttempts();
            end({});
        } else {
            solveWith(*problem, replayOf(recording), stop);
        }
    }
}

void Solver::forget() {
    begin();
    m_recording.reset();
    m_attempts.removeModelAttempts();
    end({});
}

QCoro::Task<> Solver::solveWith(Problem problem, std::shared_ptr<Model> model, std::stop_token stop,
                                QList<Attempt> settled) {
    const QPointer self(this);
    const int run = m_run;
    QElapsedTimer clock;
    clock.start();
    m_attempts.removeModelAttempts();
    m_problem = std::make_shared<Problem>(problem);
    problem.trace = true;
    // The samples' traces share the room of one.
    problem.environment.limits.traceBytes /= static_cast<std::size_t>(problem.samples);
    const SolveListener narrator = listener(problem, model->name());
    m_stages.clear();
    QCoro::Task<Solution> solving = problem.chain ? solveChain(problem, model, m_sandbox, narrator, stop, settled)
                                                  : solve(problem, model, m_sandbox, narrator, stop);
    const Solution solution = co_await solving;
    if (!self || run != m_run) {
        co_return;
    }
    m_stages = problem.chain ? solution.attempts : QList<Attempt>();
    // A recording that had no further reply leaves requests that nothing answered.
    for (const int id : std::as_const(m_entries)) {
        if (const Entry* entry = m_attempts.find(id); entry != nullptr && entry->stage != Entry::Stage::Done) {
            m_attempts.remove(id);
        }
    }
    if (solution.deciding().part) {
        m_attempts.update(m_entries.value(solution.deciding().request.turn), [&](Entry& entry) {
            entry.attempt.execution.artifacts = artifactsOf(solution);
            entry.attempt.response = solution.deciding().response;
        });
        if (problem.chain) {
            m_attempts.select(m_entries.value(solution.deciding().request.turn));
        }
    }
    if (problem.samples > 1) {
        showVotes(solution);
    }
    if (!m_showsRecording && !m_recording->replies.isEmpty()) {
        emit solved(*m_recording, solution);
    }
    end(m_showsRecording ? QString() : summary(solution, clock.elapsed()));
    if (const Execution& result = solution.result(); result.error && !isRepairable(result) &&
                                                     result.outcome != Outcome::Cancelled &&
                                                     !(m_showsRecording && result.outcome == Outcome::ModelError)) {
        emit failed(result.error->message);
    }
}

SolveListener Solver::listener(const Problem& problem, const QString& author) {
    const auto isCurrent = [self = QPointer(this), run = m_run] { return self && self->m_run == run; };
    const auto whileCurrent = [isCurrent](auto hear) {
        return [=](const auto& news) {
            if (isCurrent()) {
                hear(news);
            }
        };
    };
    const Entry blank{.author = author,
                      .inputs = m_source.inputs,
                      .environment = problem.environment,
                      .isProse = answersInProse(problem.method),
                      .samples = problem.samples};
    SolveListener heard;
    heard.onAsked = [this, isCurrent, whileCurrent, blank, most = problem.attempts](const Attempt& attempt) {
        if (isCurrent()) {
            Entry entry = blank;
            entry.attempt = attempt;
            if (const Stage* stage = stageOf(attempt)) {
                entry.isProse = answersInProse(stage->source.method);
                entry.samples = stage->source.samples;
                entry.environment = stage->source.environment;
            }
            addEntry(entry, most);
        }
        return ReplyListener{whileCurrent([this, turn = attempt.request.turn](const QString& text) {
                                 m_partialReplies[turn] = text;
                                 if (!m_streamPace.isActive()) {
                                     // Finding the program reads the whole reply, so a long one is shown less often.
                                     m_streamPace.start(streamPaceMs + static_cast<int>(text.size() / 1000));
                                 }
                             }),
                             whileCurrent([this](const QString& status) { emit statusChanged(status); })};
    };
    heard.onReplied = whileCurrent([this](const Attempt& attempt) {
        emit statusChanged(tr("Running the program…"));
        reach(attempt, Entry::Stage::Running);
    });
    heard.onAttempted = whileCurrent([this](const Attempt& attempt) { reach(attempt, Entry::Stage::Done); });
    return heard;
}

void Solver::addEntry(Entry entry, int mostAttempts) {
    const Attempt& attempt = entry.attempt;
    const Entry* before = nullptr;
    for (const int id : std::as_const(m_entries)) {
        const Entry* earlier = m_attempts.find(id);
        before = earlier != nullptr && earlier->attempt.request.sample == attempt.request.sample ? earlier : before;
    }
    const bool following = m_entries.isEmpty() || (before != nullptr && before == m_attempts.current());
    entry.programBefore = before == nullptr || attempt.round > 0 || attempt.number == 1
                              ? std::nullopt
                              : std::optional(before->attempt.program);
    const int id = m_entries[attempt.request.turn] = m_attempts.add(entry);
    if (following) {
        m_attempts.select(id);
    }
    emit statusChanged(attempt.part ? tr("%1: asking %2…").arg(entry.title(), entry.author)
                       : attempt.number == 1
                           ? tr("Asking %1…").arg(entry.author)
                           : tr("Asking for a repair, attempt %1 of %2…").arg(attempt.number).arg(mostAttempts));
}

void Solver::reach(const Attempt& attempt, Entry::Stage stage) {
    m_partialReplies.remove(attempt.request.turn);
    if (stage == Entry::Stage::Done && !m_showsRecording) {
        QList<Attempt> attempts;
        for (const auto& [turn, id] : m_entries.asKeyValueRange()) {
            if (const Entry* entry = m_attempts.find(id)) {
                Attempt& known = attempts.emplace_back(turn == attempt.request.turn ? attempt : entry->attempt);
                if (turn != attempt.request.turn && entry->stage == Entry::Stage::Writing) {
                    known.execution.outcome = Outcome::Cancelled;
                }
            }
        }
        m_recording = withReplies(m_source, attempts);
    }
    m_attempts.update(m_entries.value(attempt.request.turn), [&](Entry& entry) {
        entry.attempt = attempt;
        entry.stage = stage;
        entry.isProse = entry.isProse || attempt.execution.answerSource == "reply";
    });
}

void Solver::showPartialReplies() {
    const QMap<int, QString> replies = std::exchange(m_partialReplies, {});
    for (const auto& [turn, text] : replies.asKeyValueRange()) {
        emit statusChanged(tr("The model is writing…"));
        m_attempts.update(m_entries.value(turn), [this, &text = text](Entry& entry) {
            entry.attempt.reply.text = text;
            entry.attempt.program =
                programIn(text, entry.attempt.part ? *entry.attempt.part->problem : *m_problem).text;
        });
    }
}

void Solver::showVotes(const Solution& solution) {
    const Attempt& deciding = solution.deciding();
    QList<int> order; // Of samples.
    for (const Vote& vote : solution.votes) {
        for (const qsizetype at : vote.attempts) {
            const Request& request = solution.attempts[at].request;
            order.append(request.sample);
            m_attempts.update(m_entries.value(request.turn), [&](Entry& entry) {
                entry.votes = static_cast<int>(vote.attempts.size());
                entry.isOutvoted = &vote != &solution.votes.first();
                if (entry.isOutvoted && !entry.programBefore && entry.attempt.round == 0) {
                    entry.programBefore = deciding.program;
                }
            });
        }
    }
    if (deciding.stage.isEmpty()) {
        m_attempts.groupSamples(order);
    }
    m_attempts.select(m_entries.value(deciding.request.turn));
}

QCoro::Task<> Solver::download(HubModel model) {
    const std::stop_token stop = begin();
    const QPointer self(this);
    const int run = m_run;
    emit statusChanged(tr("Downloading %1…").arg(model.title));
    const auto onProgress = [this, stop](qint64 done, qint64 total) {
        if (!stop.stop_requested()) {
            emit downloadProgressed(done, total);
        }
    };
    const Result<> result = co_await pal::download(model, onProgress, stop);
    if (!self || run != m_run) {
        co_return;
    }
    end(stop.stop_requested() && !result ? result.error().message : QString());
    if (result) {
        emit downloaded();
    } else if (!stop.stop_requested()) {
        emit failed(result.error().message);
    }
}

} // namespace pal::ui
