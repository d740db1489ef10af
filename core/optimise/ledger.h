#pragma once

#include "core/optimise/goal.h"
#include "core/store/database.h"

namespace pal::optimising {

/// The most that the request can cost. Nothing without a price.
std::optional<double> mostDollarsFor(const ModelChoice& model, const Request& request);

/// An unfinished optimisation's account in optimisations.db, which one process holds at a time. It stands in for the
/// model, below the cache: each call is entered before it is sent, and one that might pass the budget is refused.
class Ledger final : public Model {
public:
    /// What is kept once the search is over, so that it is not made again.
    struct Progress {
        std::optional<Pick> pick;
        QList<RunId> runs;
    };

    /// Goes on with the entry that has this fingerprint, if there is one.
    static QCoro::Task<Result<std::shared_ptr<Ledger>>> open(QString fingerprint, Goal goal,
                                                             std::shared_ptr<Model> model);

    [[nodiscard]] QString name() const override { return m_model->name(); }
    [[nodiscard]] QString identity() const override { return m_model->identity(); }
    QCoro::Task<ModelResult> complete(Request request, ReplyListener listener, std::stop_token stop) override;

    [[nodiscard]] bool isResumed() const { return m_entry.isResumed; }
    /// In ms after the epoch.
    [[nodiscard]] qint64 created() const { return m_entry.created; }
    /// With the most that the calls under way can cost.
    [[nodiscard]] Bill paid() const;
    /// Calls that were under way at an earlier stop, and so brought nothing.
    [[nodiscard]] int lostCalls() const { return m_entry.lostCalls; }

    /// So much of the budget is not to be spent yet.
    void keepBack(const Bill& reserve) { m_reserve = reserve; }
    /// Whether a call was refused since this was last asked.
    [[nodiscard]] bool takeRefusal() { return std::exchange(m_hasRefused, false); }

    [[nodiscard]] const Progress& progress() const { return m_entry.progress; }
    QCoro::Task<Result<>> keep(const Progress& progress);
    /// After this the same goal starts anew.
    QCoro::Task<Result<>> close();

private:
    struct Entry {
        qint64 id = 0;
        std::shared_ptr<RunLock> lock;
        bool isResumed = false;
        qint64 created = 0;
        int calls = 0;
        int lostCalls = 0;
        double dollars = 0;
        Progress progress;
    };

    Ledger(const Goal& goal, std::shared_ptr<Model> model);
    static Entry claimEntry(Transaction& sql, const QString& fingerprint, const QString& locks, bool fresh);
    [[nodiscard]] bool hasRoomFor(double dollars) const;
    QCoro::Task<Result<>> save();

    const ModelChoice m_choice;
    const Bill m_budget;
    const bool m_hasPrice;
    const std::shared_ptr<Model> m_model;
    Entry m_entry;
    Bill m_reserve;
    int m_underWay = 0;
    bool m_hasRefused = false;
    DatabaseThread m_file; ///< Last, so that all is written before the lock is given up.
};

} // namespace pal::optimising
