#pragma once

#include "core/eval/judge.h"
#include "core/model/turnstile.h"
#include "core/optimise/split.h"

#include <QThreadPool>

namespace pal::optimising {

/// One template on one row.
struct Trial {
    RunRow row;
    QString target;
    Grading grading;
    Attempt attempt; ///< The deciding one.

    [[nodiscard]] bool isRight() const { return grading.verdict == Verdict::Right; }
    [[nodiscard]] bool isFault() const { return grading.verdict == Verdict::Fault; }
};

/// Solves and grades rows as a run does, but stores nothing. An error means that no more can be asked.
class Trials {
public:
    /// Rows are asked so many at a time, between decisions. It is fixed, so that `jobs` changes no result.
    static constexpr int wave = 8;

    Trials(const RunSettings& settings, std::shared_ptr<Model> model, int rowsAtOnce, std::stop_token stop,
           std::function<void()> onReply);

    /// Each template on each row, in that order.
    QCoro::Task<Result<QList<QList<Trial>>>> run(QList<Template> templates, Portion rows);
    QCoro::Task<Result<QList<Trial>>> run(Template source, Portion rows);
    /// The reply's text, which is empty if none came.
    QCoro::Task<Result<QString>> ask(Request request);

    /// Cached replies count too, so that a search that goes on takes the way that it took before.
    [[nodiscard]] const Spending& used() const { return m_used; }
    [[nodiscard]] int rowsTried() const { return m_rowsTried; }
    [[nodiscard]] Sandbox& sandbox() { return m_sandbox; }

private:
    QCoro::Task<Trial> tryRow(Template source, StoredRow stored);
    [[nodiscard]] Result<> canGoOn() const;

    const std::shared_ptr<Model> m_model;
    const std::stop_token m_stop;
    const std::function<void()> m_onReply;
    const Judge m_judge;
    Sandbox m_sandbox;
    Turnstile m_turnstile;
    QThreadPool m_judging;
    Spending m_used;
    int m_rowsTried = 0;
    QString m_haltedBy;
};

} // namespace pal::optimising
