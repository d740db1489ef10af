#include "ui/session/solver.h"

#include "core/base/background.h"
#include "core/solve/extract.h"
#include "core/solve/repair.h"

#include <QElapsedTimer>
#include <QPointer>

namespace pal::ui {
namespace {

constexpr int streamPaceMs = 25;

} // namespace

Solver::Solver(AttemptList& attempts, Sandbox& sandbox) : m_attempts(attempts), m_sandbox(sandbox) {
    m_streamPace.setSingleShot(true);
    connect(&m_streamPace, &QTimer::timeout, this, &Solver::showPartialReply);
}

Solver::~Solver() {
    ++m_run;
    m_stop.request_stop();
}

std::stop_token Solver::begin() {
    ++m_run;
    std::exchange(m_stop, {}).request_stop();
    m_streamPace.stop();
    m_attempts.update(std::exchange(m_entry, 0), [](Entry& replaced) {
        if (std::exchange(replaced.stage, Entry::Stage::Done) != Entry::Stage::Done) {
            replaced.attempt.execution =
                Execution::failed(Outcome::Cancelled, "Cancelled", tr("Stopped for a new run."));
        }
    });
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

void Solver::ask(const Problem& problem, const Recording& source, const ModelChoice& choice) {
    openAndSolve(problem, source, choice);
}

QCoro::Task<> Solver::openAndSolve(Problem problem, Recording source, ModelChoice choice) {
    const std::stop_token stop = begin();
    const QPointer self(this);
    const int run = m_run;
    Result<std::shared_ptr<Model>> model = m_openModel;
    if (readsWholeFile(choice)) {
        emit statusChanged(tr("Reading the recording…"));
        const auto work = [choice] { return openModel(choice); };
        model = co_await inBackground(work);
        if (!self || run != m_run) {
            co_return;
        }
    } else if (!m_openModel || choice != m_openChoice) {
        model = openModel(choice);
    }
    if (!model) {
        end({});
        emit failed(model.error().message);
        co_return;
    }
    m_openChoice = choice;
    m_openModel = *model;
    m_recording = source;
    m_recording->model = m_openModel->name();
    m_showsRecording = false;
    co_await solveWith(problem, m_openModel, stop);
}

void Solver::replay(const Recording& recording) {
    const auto problem = parseTemplate(recording.templateText).and_then([&](const Template& source) {
        return poseProblem(source, recording.inputs);
    });
    if (problem && !recording.replies.isEmpty()) {
        m_recording = recording;
        m_showsRecording = true;
        solveWith(*problem, replayOf(recording), begin());
    }
}

QCoro::Task<> Solver::solveWith(Problem problem, std::shared_ptr<Model> model, std::stop_token stop) {
    const QPointer self(this);
    const int run = m_run;
    QElapsedTimer clock;
    clock.start();
    m_attempts.removeModelAttempts();
    m_leadIn = problem.leadIn;
    problem.trace = true;
    const SolveListener narrator = listener(problem, model->name());
    const Solution solution = co_await solve(problem, model, m_sandbox, narrator, stop);
    if (!self || run != m_run) {
        co_return;
    }
    // A recording that had no further reply leaves a request that nothing answered.
    if (const Entry* last = m_attempts.find(m_entry); last != nullptr && last->stage != Entry::Stage::Done) {
        m_attempts.remove(m_entry);
    }
    const Execution& result = solution.result();
    const QString effort =
        solution.attempts.size() == 1 ? tr("1 attempt") : tr("%1 attempts").arg(solution.attempts.size());
    const QString status = result.answer ? tr("Answered after %1, in %2 s") : tr("No answer after %1, in %2 s");
    end(m_showsRecording ? QString()
        : result.outcome == Outcome::Cancelled
            ? tr("Stopped")
            : status.arg(effort).arg(static_cast<double>(clock.elapsed()) / 1000, 0, 'f', 1));
    if (result.error && !isRepairable(result) && result.outcome != Outcome::Cancelled) {
        emit failed(result.error->message);
    }
}

SolveListener Solver::listener(const Problem& problem, const QString& author) {
    const auto whileCurrent = [self = QPointer(this), run = m_run](auto hear) {
        return [=](const auto& news) {
            if (self && self->m_run == run) {
                hear(news);
            }
        };
    };
    const auto reach = [this](const Attempt& attempt, Entry::Stage stage) {
        m_streamPace.stop();
        m_attempts.update(m_entry, [&](Entry& entry) {
            entry.attempt = attempt;
            entry.stage = stage;
        });
    };
    SolveListener heard;
    heard.onAsked = whileCurrent(
        [this, author, environment = problem.environment, most = problem.attempts](const Request& request) {
            const Entry* before = m_attempts.find(m_entry);
            const bool following = before == nullptr || before == m_attempts.current();
            m_entry = m_attempts.add(
                {.author = author,
                 .inputs = m_recording->inputs,
                 .attempt = {request},
                 .environment = environment,
                 .programBefore = before == nullptr ? std::nullopt : std::optional(before->attempt.program)});
            if (following) {
                m_attempts.select(m_entry);
            }
            emit statusChanged(request.turn == 0
                                   ? tr("Asking %1…").arg(author)
                                   : tr("Asking for a repair, attempt %1 of %2…").arg(request.turn + 1).arg(most));
        });
    heard.reply.onStatus = whileCurrent([this](const QString& status) { emit statusChanged(status); });
    heard.reply.onText = whileCurrent([this](const QString& text) {
        m_partialReply = text;
        if (!m_streamPace.isActive()) {
            // Finding the program reads the whole reply, so a long one is shown less often.
            m_streamPace.start(streamPaceMs + static_cast<int>(text.size() / 1000));
        }
    });
    heard.onReplied = whileCurrent([this, reach](const Attempt& attempt) {
        emit statusChanged(tr("Running the program…"));
        reach(attempt, Entry::Stage::Running);
    });
    heard.onAttempted = whileCurrent([this, reach](const Attempt& attempt) {
        m_recording->add(attempt);
        reach(attempt, Entry::Stage::Done);
    });
    return heard;
}

void Solver::showPartialReply() {
    emit statusChanged(tr("The model is writing…"));
    m_attempts.update(m_entry, [this](Entry& entry) {
        entry.attempt.reply.text = m_partialReply;
        entry.attempt.program = extractProgram(m_partialReply, m_leadIn).text;
    });
}

void Solver::download(const HubModel& model) {
    fetch(model);
}

QCoro::Task<> Solver::fetch(HubModel model) {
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
