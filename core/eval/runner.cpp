#include "core/eval/runner.h"

#include "core/eval/judge.h"
#include "core/eval/pace.h"
#include "core/eval/preparation.h"
#include "core/eval/regrade.h"
#include "core/eval/run_file.h"
#include "core/eval/run_lock.h"
#include "core/eval/run_table.h"
#include "core/eval/solution_json.h"
#include "core/eval/wording.h"
#include "core/model/turnstile.h"
#include "core/store/reply_cache.h"

#include <QCoroTimer>
#include <QThread>
#include <QTimer>

namespace pal {
namespace {

using namespace std::chrono_literals;

constexpr auto savingInterval = 100ms;
constexpr int rowsPerFetch = 200;
constexpr int mostUnsaved = 2000;
/// After so many in a row the server is taken to be down.
constexpr int mostFaults = 50;

std::shared_ptr<Model> cachedFor(const Run& run, const std::shared_ptr<Model>& model) {
    const qint64 created = run.created.toMSecsSinceEpoch();
    return run.settings.askAgain && run.rerunOf != 0 ? withRepliesApart(model, QString::number(created))
                                                     : withRepliesSince(model, run.settings.askAgain ? created : 0);
}

/// Holds a model to so many requests at once.
class GatedModel final : public Model {
public:
    GatedModel(std::shared_ptr<Model> model, int places, std::function<void()> onRoom)
        : m_model(std::move(model)), m_turnstile(places), m_onRoom(std::move(onRoom)) {}

    [[nodiscard]] QString name() const override { return m_model->name(); }
    [[nodiscard]] bool hasRoom(int requests) const { return m_turnstile.hasRoom(requests); }

    QCoro::Task<ModelResult> complete(Request request, ReplyListener listener, std::stop_token stop) override {
        Turnstile::Pass pass = co_await m_turnstile.enter(stop);
        const ModelResult reply = co_await m_model->complete(std::move(request), std::move(listener), stop);
        pass.reset();
        m_onRoom();
        co_return reply;
    }

private:
    std::shared_ptr<Model> m_model;
    Turnstile m_turnstile;
    std::function<void()> m_onRoom;
};

/// A row gives up its place with the model while its program runs, but rows must not pile up behind slow programs.
/// Asked one at a time, they do not overlap, so that a local model still has a row's prompt at hand for its repair.
int mostRowsUnderWay(int askedAtOnce) {
    return askedAtOnce == 1 ? 1 : 2 * (askedAtOnce + QThread::idealThreadCount());
}

/// An earlier run of the same command that is being driven, and so is paying for the same replies. Otherwise 0.
RunId runningTwinOf(Transaction& sql, const QString& locks, RunId id) {
    for (const Record& twin : sql.select("SELECT twin.id FROM runs JOIN runs AS twin USING (fingerprint) "
                                         "WHERE runs.id = ? AND twin.id < runs.id AND fingerprint != ''",
                                         {id})) {
        if (RunLock::isTaken(locks, twin[0].toLongLong())) {
            return twin[0].toLongLong();
        }
    }
    return 0;
}

/// What the runs of one call share.
struct Session {
    RunStore store;
    Driving driving;
    Sandbox sandbox;
    QThreadPool judging;
    Progress progress;
    Pace pace;
};

/// One run, from its claim to its ending. Rows are fetched and saved in batches, so memory does not grow with them.
/// A reply is in the cache as soon as it comes, so a row that is lost unsaved is not paid for twice.
class Drive {
public:
    Drive(Session& session, const Run& run, const Template& source, const std::shared_ptr<Model>& model)
        : m_session(session), m_id(run.id), m_source(source), m_files(run.files),
          // A row's samples are asked together.
          m_places(std::clamp(session.driving.jobs > 0 ? session.driving.jobs : defaultJobs(run.settings.model),
                              source.samples, maxJobs)),
          m_model(std::make_shared<GatedModel>(cachedFor(run, model), m_places, [this] { wake(); })),
          m_isRecording(readsWholeFile(run.settings.model)), m_hasCheck(!run.settings.check.isEmpty()),
          m_reusesReplies(!run.settings.askAgain && !model->identity().isEmpty()),
          m_judge(run.settings, m_stop.get_token()),
          m_onCancel(session.driving.cancel, [this] { m_stop.request_stop(); }) {
        m_wake.setSingleShot(true);
    }

    QCoro::Task<Result<>> toEnd() {
        co_await waitForTwin();
        const qint64 started = QDateTime::currentMSecsSinceEpoch();
        m_sinceSaved.start();
        while (wantsRows() || m_active > 0 || m_saving) {
            if (!m_saving && m_sinceSaved.hasExpired(savingInterval.count())) {
                save();
            } else if (!wantsRows() || !hasRoomForRow()) {
                m_wake.start(savingInterval);
                co_await m_wake;
            } else if (m_waiting.isEmpty()) {
                co_await fetch();
            } else {
                solveRow(m_waiting.takeFirst());
            }
        }
        co_await save();
        if (!m_trouble) {
            co_return m_trouble;
        }
        co_return co_await regradeMarkedSince(m_session.store, m_id, started);
    }

private:
    /// Comparing with labels is quickest for many rows together, so it waits until they are saved.
    using Judging = std::function<RowResult()>;

    [[nodiscard]] std::optional<RunState> ending() const {
        return !m_haltedBy.isEmpty()                      ? std::optional(RunState::Halted)
               : m_stop.stop_requested()                  ? std::optional(RunState::Cancelled)
               : m_session.driving.pause.stop_requested() ? std::optional(RunState::Paused)
                                                          : std::nullopt;
    }

    [[nodiscard]] bool wantsRows() const { return !ending() && !(m_fetchedAll && m_waiting.isEmpty()); }

    [[nodiscard]] bool hasRoomForRow() const {
        return m_model->hasRoom(m_source.samples) && m_active < m_mostActive && m_unsaved.size() <= mostUnsaved;
    }

    QCoro::Task<> waitForTwin() {
        const auto find = [id = m_id, locks = m_session.store.file().locks](Transaction& sql) {
            return std::pair(runningTwinOf(sql, locks, id), readRun(sql, locks, id));
        };
        Progress& progress = m_session.progress;
        while (m_reusesReplies && !ending()) {
            const auto found = co_await m_session.store.file().writer.read(find);
            if (!found || found->first == 0) {
                break;
            }
            progress.run = found->second;
            progress.status = QObject::tr("Waiting for the replies of run %1, which asks the same.").arg(found->first);
            m_session.driving.onProgress(progress);
            m_wake.start(savingInterval);
            co_await m_wake;
        }
        progress.status.clear();
    }

    void giveUp(const Error& error) {
        m_trouble = tl::unexpected(error);
        m_stop.request_stop();
    }

    void wake() {
        if (m_wake.isActive()) {
            m_wake.start(0ms);
        }
    }

    QCoro::Task<> fetch() {
        const auto work = [id = m_id, after = m_lastFetched](Transaction& sql) {
            QList<StoredRow> rows;
            const auto keep = [&](const StoredRow& row) {
                rows << row;
                return rows.size() < rowsPerFetch;
            };
            forEachRow(sql, id, keep, "results.number > ? AND verdict IN " + listOf({Verdict::Pending, Verdict::Fault}),
                       {after});
            return rows;
        };
        const auto rows = co_await m_session.store.file().writer.read(work);
        rows.or_else([&](const Error& error) { giveUp(error); });
        m_waiting = rows.value_or(QList<StoredRow>());
        m_fetchedAll = m_waiting.size() < rowsPerFetch;
        m_lastFetched = m_waiting.isEmpty() ? m_lastFetched : m_waiting.last().row.number;
    }

    QCoro::Task<Solution> solutionOf(RunRow row) {
        const Result<Problem> problem = row.pose(m_source);
        if (!problem) {
            const Attempt unsent{.execution =
                                     Execution::failed(Outcome::ModelError, "BadRow", problem.error().message)};
            co_return Solution{row.inputs.value("question"), m_model->name(), {unsent}};
        }
        SolveListener listener;
        listener.onAsked = [this](const Attempt&) {
            return ReplyListener{.onStatus = [this](const QString& status) { m_session.progress.status = status; }};
        };
        co_return co_await solve(*problem, m_model, m_session.sandbox, listener, m_stop.get_token());
    }

    /// A row that may have read another file than the run records is left pending.
    QCoro::Task<Result<>> checkFiles() {
        if (m_files.isEmpty()) {
            co_return Result<>();
        }
        const auto now = co_await attachedFiles();
        co_return now.and_then([this](const QList<UsedFile>& files) { return checkSameFiles(m_files, files); });
    }

    QCoro::Task<> solveRow(StoredRow stored) {
        ++m_active;
        Solution solution = co_await solutionOf(stored.row);
        m_session.progress.status.clear();
        const Result<> sameFiles = co_await checkFiles();
        if (!sameFiles) {
            m_haltedBy = sameFiles.error().message;
        } else if (!m_stop.stop_requested()) {
            haltIfHopeless(solution);
            const Judging judging = [this, stored, kept = keptOf(std::move(solution))] {
                return m_judge.resultOf(stored, kept, storedSolution(kept));
            };
            if (m_hasCheck) {
                co_await judgeNow(judging);
            } else {
                m_unsaved << judging;
            }
        }
        --m_active;
        wake();
    }

    QCoro::Task<> judgeNow(Judging judging) {
        const RowResult result = co_await inBackground(judging, &m_session.judging);
        // A check that was stopped has not failed.
        if (!m_stop.stop_requested() || result.grading.verdict != Verdict::Ungraded) {
            m_unsaved << [result] { return result; };
        }
    }

    void haltIfHopeless(const Solution& solution) {
        const Execution& result = solution.result();
        const bool isServersFault = result.outcome == Outcome::ModelError && !m_isRecording;
        m_faultsInARow = isServersFault ? m_faultsInARow + 1 : 0;
        QString cause = haltingCause(solution);
        if (cause.isEmpty() && m_faultsInARow >= std::max(mostFaults, 2 * m_places)) {
            cause = QObject::tr("%1 rows in a row got no reply. %2")
                        .arg(QString::number(m_faultsInARow), result.error.value_or(Fault()).message);
        }
        m_haltedBy = m_haltedBy.isEmpty() ? cause : m_haltedBy;
    }

    QCoro::Task<> save() {
        m_saving = true;
        const auto count = static_cast<int>(m_unsaved.size());
        const auto judgeAll = [rows = std::exchange(m_unsaved, {})] {
            QList<RowResult> judged;
            for (const Judging& judging : rows) {
                judged << judging();
            }
            return judged;
        };
        const QList<RowResult> results = co_await inBackground(judgeAll);
        const auto work = [id = m_id, results, ms = m_sinceSaved.restart(),
                           state = ending() && m_trouble ? stateName(*ending()) : QString(), haltedBy = m_haltedBy,
                           locks = m_session.store.file().locks](Transaction& sql) {
            for (const RowResult& result : results) {
                writeResult(sql, id, result);
            }
            sql.run("UPDATE runs SET milliseconds = milliseconds + ?, ending = ?, halted_by = ? WHERE id = ?",
                    {ms, state, haltedBy, id});
            return readRun(sql, locks, id);
        };
        const Result<Run> run = co_await m_session.store.file().writer.write(work);
        if (run) {
            Progress& progress = m_session.progress;
            progress.run = *run;
            progress.done += count;
            m_session.pace.note(progress.done);
            progress.secondsLeft = m_session.pace.secondsFor(progress.total - progress.done);
            m_session.driving.onProgress(progress);
        } else {
            giveUp(run.error());
        }
        m_saving = false;
        wake();
    }

    Session& m_session;
    const RunId m_id;
    const Template m_source;
    const QList<UsedFile> m_files;
    const int m_places;
    const int m_mostActive = mostRowsUnderWay(m_places / m_source.samples);
    const std::shared_ptr<GatedModel> m_model;
    const bool m_isRecording;
    const bool m_hasCheck;
    const bool m_reusesReplies;
    std::stop_source m_stop;
    const Judge m_judge;
    const std::stop_callback<std::function<void()>> m_onCancel;

    QList<StoredRow> m_waiting;
    int m_lastFetched = 0;
    bool m_fetchedAll = false;
    int m_active = 0;
    QList<Judging> m_unsaved;
    bool m_saving = false;
    QElapsedTimer m_sinceSaved;
    QTimer m_wake;

    int m_faultsInARow = 0;
    QString m_haltedBy;
    Result<> m_trouble;
};

QCoro::Task<Result<QList<Run>>> driveEach(RunStore store, QList<Claim> claims, Driving driving) {
    Session session{store, driving, Sandbox()};
    QList<Run> runs;
    for (const Claim& claim : std::as_const(claims)) {
        const Result<Run> run = co_await store.run(claim.run);
        if (!run) {
            co_return tl::unexpected(run.error());
        }
        session.progress.total += run->score.total;
        session.progress.done += run->score.total - run->score.left();
        runs << *run;
    }
    session.pace.note(session.progress.done);
    for (qsizetype index = 0; index < runs.size(); ++index) {
        const Result<Template> source = parseTemplate(runs[index].settings.templateText);
        if (!source) {
            co_return tl::unexpected(source.error());
        }
        Drive drive(session, runs[index], *source, claims[index].model);
        const Result<> driven = co_await drive.toEnd();
        claims[index].lock->release();
        const Result<Run> ended = co_await store.run(claims[index].run);
        if (!driven || !ended) {
            co_return tl::unexpected(driven ? ended.error() : driven.error());
        }
        runs[index] = *ended;
    }
    co_return runs;
}

} // namespace

int defaultJobs(const ModelChoice& model) {
    constexpr int forServers = 8;
    const bool isOnThisComputer = kindOf(model) == "local" || kindOf(model) == "ollama";
    return readsWholeFile(model) ? 4 * QThread::idealThreadCount() : isOnThisComputer ? 1 : forServers;
}

QCoro::Task<Result<QList<Run>>> driveRuns(RunStore store, QList<Claim> claims, Driving driving) {
    const Result<QList<Run>> runs = co_await driveEach(store, claims, driving);
    for (const Claim& claim : std::as_const(claims)) {
        claim.lock->release();
    }
    co_return runs;
}

} // namespace pal
