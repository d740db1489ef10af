#include "core/optimise/search.h"

#include "core/eval/wording.h"
#include "core/optimise/advice.h"
#include "core/optimise/race.h"
#include "core/store/reply_cache.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace pal::optimising {
namespace {

// Each is a share of the rows that the budget still has room for, when its turn comes.
constexpr double trainingShare = 0.2;
constexpr double longTrainingShare = 0.5; // While there are too few right replies to fill even one set.
constexpr double secondTryShare = 0.05;
constexpr double testShare = 0.2; // For each of the two runs.
constexpr double validationShare = 0.27;
constexpr double adviceShare = 0.4;

constexpr int enoughFailures = 8;
constexpr int mostProposals = 3;
/// Rows to come may need more repairs than those so far.
constexpr double repairMargin = 1.15;

int shareOf(double share, int rows) {
    return static_cast<int>(share * rows);
}

QStringList questionsOf(const QList<Trial>& trials) {
    QStringList questions;
    for (const Trial& trial : trials) {
        questions << trial.row.inputs.value("question");
    }
    return questions;
}

Standing standingOf(const Entrant& entrant) {
    return {entrant.candidate.title, entrant.rows, static_cast<int>(entrant.right.size())};
}

class Search {
public:
    explicit Search(const SearchJob& job)
        : m_job(job), m_goal(job.goal), m_source(parseTemplate(m_goal.settings.templateText).value_or(Template())),
          m_trials(m_goal.settings, withRepliesSince(job.ledger, m_goal.settings.askAgain ? job.ledger->created() : 0),
                   std::max(1, job.jobs / m_source.samples), job.stop, [this] { m_job.onProgress(m_doing); }),
          m_mostPerCall(mostDollarsFor(m_goal.settings.model, draftRequest(m_source, {})).value_or(0)),
          m_holder{{QObject::tr("The original"), m_goal.settings.templateText}} {
        m_pick.testRows = std::max(m_goal.testRows, Goal::leastRowsInPart);
    }

    QCoro::Task<Result<Pick>> toEnd() {
        using Stage = QCoro::Task<Result<>> (Search::*)();
        const QList<Stage> stages{&Search::train,       &Search::tryFailuresAgain, &Search::findExamples,
                                  &Search::tryOriginal, &Search::raceExamples,     &Search::raceAdvice};
        Result<> going;
        for (qsizetype index = 0; going && !m_isSettled && index < stages.size(); ++index) {
            going = co_await (this->*stages[index])();
        }
        if (m_job.ledger->takeRefusal() && !m_job.stop.stop_requested()) {
            m_pick.notes << QObject::tr("The search ran out of budget before its end.");
        } else if (!going) {
            co_return tl::unexpected(going.error());
        }
        if (m_pick.text.isEmpty() && !m_fault.isEmpty()) {
            co_return failure(
                QObject::tr("Some candidates got no replies, and none of the rest beat the original. %1").arg(m_fault));
        }
        co_return m_pick;
    }

private:
    void begin(const QString& doing) {
        m_doing = doing;
        m_job.onProgress(doing);
    }

    void settle(const QString& why) {
        m_pick.notes << why;
        m_isSettled = true;
    }

    [[nodiscard]] double callsPerRow() const {
        const double least = m_source.samples;
        const int tried = m_trials.rowsTried();
        const double mean = tried == 0 ? least : repairMargin * m_trials.used().replies / tried;
        return std::clamp(mean, least, least * m_source.attempts);
    }

    /// How many more rows the budget is likely to pay for, the test's included.
    [[nodiscard]] int rowsLeft() const {
        const Spending& used = m_trials.used();
        double calls = m_goal.budget.calls - used.replies;
        if (m_goal.budget.dollars && m_dollarsPerCall > 0) {
            // The last call is let through only if there is room for the most that it can cost.
            const double dollars = *m_goal.budget.dollars - used.dollars.value_or(0) - m_growth * m_mostPerCall;
            calls = std::min(calls, dollars / (m_growth * m_dollarsPerCall));
        }
        return static_cast<int>(calls / callsPerRow());
    }

    /// The same without the test's, whose likely cost the ledger is told to keep back.
    int room() {
        const double testCalls = 2 * m_pick.testRows * callsPerRow();
        m_job.ledger->keepBack({static_cast<int>(std::ceil(testCalls)), testCalls * m_growth * m_dollarsPerCall});
        return rowsLeft() - 2 * m_pick.testRows;
    }

    /// Going on cannot tell anything if a whole wave got no reply.
    QCoro::Task<Result<QList<Trial>>> askOriginal(Portion rows) {
        const Result<QList<Trial>> trials = co_await m_trials.run(m_source, rows);
        if (trials && trials->size() > 1 && std::ranges::all_of(*trials, &Trial::isFault)) {
            co_return failure(QObject::tr("%1 rows in a row got no reply. %2")
                                  .arg(QString::number(trials->size()), trials->first().grading.explanation));
        }
        co_return trials;
    }

    /// Until there are enough right replies to choose among and enough failures to choose by.
    QCoro::Task<Result<>> train() {
        begin(QObject::tr("Running the training rows"));
        for (int& done = m_pick.trainingRows;;) {
            const qsizetype right = std::ranges::count_if(m_training, &Trial::isRight);
            const bool isEnough = right >= 3 * m_goal.examples && m_failures.size() >= enoughFailures;
            const double share = right < m_goal.examples ? longTrainingShare : trainingShare;
            const int most = isEnough ? done : std::max(Goal::leastRowsInPart, shareOf(share, room() + done));
            const Portion rows = m_job.training.mid(done, std::clamp(most - done, 0, Trials::wave));
            if (rows.isEmpty()) {
                break;
            }
            const Result<QList<Trial>> trials = co_await askOriginal(rows);
            if (!trials) {
                co_return tl::unexpected(trials.error());
            }
            for (const Trial& trial : *trials) {
                m_training << trial;
                if (isScored(trial.grading.verdict) && !(trial.isRight() && trial.grading.rightAtFirst)) {
                    m_failures << trial;
                }
                if (isScored(trial.grading.verdict) && !trial.isRight()) {
                    m_missed << rows[&trial - trials->constData()];
                }
            }
            done += static_cast<int>(rows.size());
            m_dollarsPerCall = m_trials.used().dollars.value_or(0) / std::max(1, m_trials.used().replies);
        }
        co_return Result<>();
    }

    /// A right reply to a question that it usually misses is the example that the template lacks most.
    QCoro::Task<Result<>> tryFailuresAgain() {
        begin(QObject::tr("Asking the failures again"));
        constexpr double temperature = 0.8;
        Template warmer = m_source;
        warmer.temperature = m_source.samplingTemperature() == temperature ? 1.0 : temperature;
        const Portion rows = m_missed.mid(0, std::clamp(shareOf(secondTryShare, room()), 0, 3 * m_goal.examples));
        const Result<QList<Trial>> trials = co_await m_trials.run(warmer, rows);
        m_secondTries = trials.value_or(QList<Trial>());
        co_return trials.map([](const auto&) {});
    }

    QCoro::Task<Result<>> findExamples() {
        begin(QObject::tr("Choosing examples"));
        const auto work = [this, failed = questionsOf(m_failures), asked = questionsOf(m_training)] {
            const QList<Found> pool =
                examplesFrom(m_training + m_secondTries, m_goal.settings.templateText, m_trials.sandbox(), m_job.stop);
            return std::pair(pool.size(), withExamples(m_goal, pool, failed, asked, Race::mostChallengers));
        };
        const auto found = co_await inBackground(work);
        if (m_job.stop.stop_requested()) {
            co_return failure(QObject::tr("Stopped."));
        }
        m_pick.examplesFound = static_cast<int>(found.first);
        m_candidates = found.second;
        if (m_candidates.isEmpty()) {
            m_pick.notes << (std::ranges::any_of(m_training, &Trial::isRight)
                                 ? QObject::tr("None of the right replies could be written as an example.")
                                 : QObject::tr("No training row was right, so there was no example to try."));
            m_isSettled = !wantsAdvice();
        }
        const auto sizeOf = [](const QString& text) {
            return std::max(1, estimateSize(draftRequest(parseTemplate(text).value_or(Template()), {})).tokens);
        };
        for (const Candidate& candidate : m_candidates.mid(0, 2)) {
            m_growth = std::max(m_growth, 1.0 * sizeOf(candidate.text) / sizeOf(m_goal.settings.templateText));
        }
        co_return Result<>();
    }

    [[nodiscard]] bool wantsAdvice() const { return m_goal.instructions && !m_failures.isEmpty(); }

    QCoro::Task<Result<>> tryOriginal() {
        if (m_goal.testRows == 0) {
            m_pick.testRows = std::clamp(shareOf(testShare, rowsLeft()), Goal::leastRowsInPart, m_job.testRows);
        }
        if (room() < 2 * Goal::leastRowsInPart) {
            settle(QObject::tr("The training rows took so much of the budget that no candidate could be tried."));
            co_return Result<>();
        }
        begin(QObject::tr("Running the original on the validation rows"));
        const double share = wantsAdvice() ? validationShare * (1 - adviceShare / 2) : validationShare;
        const Portion rows = m_job.validation.mid(0, std::max(Goal::leastRowsInPart, shareOf(share, room())));
        const Result<QList<Trial>> trials = co_await askOriginal(rows);
        if (!trials) {
            co_return tl::unexpected(trials.error());
        }
        for (qsizetype index = 0; index < rows.size(); ++index) {
            if (isScored(trials->at(index).grading.verdict)) {
                m_validation << rows[index];
            }
            if (trials->at(index).isRight()) {
                m_holder.right << rows[index].row.number;
            }
        }
        if (m_validation.isEmpty()) {
            co_return failure(
                QObject::tr("No validation row could be graded. %1").arg(trials->first().grading.explanation));
        }
        m_holder.rows = static_cast<int>(m_validation.size());
        m_pick.standings << standingOf(m_holder);
        if (m_holder.misses() == 0) {
            settle(QObject::tr("It got every validation row right, so no gain could show. Try harder rows."));
        }
        co_return Result<>();
    }

    QCoro::Task<Result<>> raceExamples() {
        // Advice needs room for its proposals, and for one of them to finish.
        const int forAdvice = std::max(shareOf(adviceShare, room()), m_holder.rows + mostProposals);
        const int setAside = wantsAdvice() ? std::clamp(room() - m_holder.rows, 0, forAdvice) : 0;
        return race(m_candidates, QObject::tr("Trying sets of examples: %1"), setAside);
    }

    QCoro::Task<Result<>> raceAdvice() {
        if (!m_goal.instructions || m_holder.misses() == 0) {
            co_return Result<>();
        }
        const int proposals = std::min(mostProposals, Race::fieldFor(m_holder.rows, room() - mostProposals));
        if (m_failures.isEmpty() || proposals == 0) {
            m_pick.notes << (proposals == 0 ? QObject::tr("The budget left no room to try advice.")
                                            : QObject::tr("No training row failed, so no advice was asked for."));
            co_return Result<>();
        }
        begin(QObject::tr("Asking the model for advice"));
        // A repaired row's deciding attempt shows nothing wrong.
        QList<Trial> shown = m_failures;
        std::ranges::stable_partition(shown, [](const Trial& trial) { return !trial.isRight(); });
        shown.resize(m_missed.isEmpty() ? shown.size() : m_missed.size());
        QList<Candidate> candidates;
        for (int proposal = 0; proposal < proposals; ++proposal) {
            const Request request = adviceRequest(m_goal.settings.templateText, shown, proposal);
            const Result<QString> reply = co_await m_trials.ask(request);
            if (!reply) {
                co_return tl::unexpected(reply.error());
            }
            const std::optional<QString> text = withAdvice(m_holder.candidate.text, *reply);
            if (text && std::ranges::count(candidates, *text, &Candidate::text) == 0) {
                const QString title = QObject::tr("%1, with advice %2");
                candidates.append({title.arg(m_holder.candidate.title, QString::number(proposal + 1)), *text});
            }
        }
        if (candidates.isEmpty()) {
            m_pick.notes << QObject::tr("The model proposed no advice that could be used.");
        }
        const QString doing = QObject::tr("Trying pieces of advice: %1");
        co_return co_await race(candidates, doing, 0);
    }

    QCoro::Task<Result<>> race(QList<Candidate> candidates, QString doing, int setAside) {
        if (candidates.isEmpty()) {
            co_return Result<>();
        }
        // Calls lost to a stop do not change who enters, or the replies before the stop would be wasted.
        candidates = candidates.mid(0, std::max(1, Race::fieldFor(m_holder.rows, room() - setAside)));
        begin(doing.arg(candidates.size()));
        Race contest(m_trials, m_validation, m_holder, candidates,
                     [this, setAside] { return room() - setAside - m_job.ledger->lostCalls(); });
        const Result<> ran = co_await contest.run();
        for (const Entrant& entrant : contest.entrants()) {
            if (&entrant == contest.winner()) {
                m_holder = entrant;
                m_pick.winner = m_pick.standings.size();
                m_pick.text = entrant.candidate.text;
            }
            if (entrant.rows > 0) {
                m_pick.standings << standingOf(entrant);
            }
            if (!entrant.fault.isEmpty()) {
                m_fault = entrant.fault;
                m_pick.notes
                    << QObject::tr("%1: dropped, since it got no replies. %2").arg(entrant.candidate.title, m_fault);
            }
        }
        if (ran && contest.lackedRoom()) {
            m_pick.notes << QObject::tr("The budget left no room to give any candidate all of the validation rows.");
        }
        co_return ran;
    }

    const SearchJob& m_job;
    const Goal& m_goal;
    const Template m_source;
    Trials m_trials;
    QString m_doing;

    const double m_mostPerCall;
    double m_dollarsPerCall = 0; ///< With the original.
    double m_growth = 1;         ///< How many times as long a candidate's prompt is.

    QList<Trial> m_training;
    QList<Trial> m_failures; ///< Not right at the first attempt.
    Portion m_missed;        ///< Not right at all.
    QList<Trial> m_secondTries;
    QList<Candidate> m_candidates;
    Portion m_validation;
    Entrant m_holder;
    QString m_fault;
    bool m_isSettled = false;
    Pick m_pick;
};

} // namespace

int leastRowsFor(const Goal& goal) {
    // Training, the original and a candidate on the validation rows, and twice that again to spare for repairs.
    return 5 * Goal::leastRowsInPart + 2 * std::max(goal.testRows, Goal::leastRowsInPart);
}

QCoro::Task<Result<Pick>> search(SearchJob job) {
    Search underWay(job);
    co_return co_await underWay.toEnd();
}

} // namespace pal::optimising
