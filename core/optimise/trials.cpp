#include "core/optimise/trials.h"

#include "core/eval/solution_json.h"
#include "core/model/reply_text.h"

#include <QObject>

namespace pal::optimising {

Trials::Trials(const RunSettings& settings, std::shared_ptr<Model> model, int rowsAtOnce, std::stop_token stop,
               std::function<void()> onReply)
    : m_model(std::move(model)), m_stop(std::move(stop)), m_onReply(std::move(onReply)), m_judge(settings, m_stop),
      m_turnstile(rowsAtOnce) {}

Result<> Trials::canGoOn() const {
    return m_stop.stop_requested() ? failure(QObject::tr("Stopped."))
           : m_haltedBy.isEmpty()  ? Result<>()
                                   : failure(m_haltedBy);
}

QCoro::Task<Trial> Trials::tryRow(Template source, StoredRow stored) {
    const Turnstile::Pass pass = co_await m_turnstile.enter(m_stop);
    const std::optional<Label> label = stored.row.labelAfter(stored.summary.mark);
    Trial trial{stored.row, label ? label->text() : QString()};
    const Result<Problem> problem = stored.row.pose(source);
    if (!problem || !canGoOn()) {
        trial.grading = {.verdict = Verdict::Fault, .explanation = problem ? QString() : problem.error().message};
        co_return trial;
    }
    const SolveListener unheard;
    const Solution solution = keptOf(co_await solve(*problem, m_model, m_sandbox, unheard, m_stop));
    m_haltedBy = m_haltedBy.isEmpty() ? haltingCause(solution) : m_haltedBy;
    const auto judge = [this, stored, solution] { return m_judge.resultOf(stored, solution, {}); };
    const RowResult result = co_await inBackground(judge, &m_judging);
    m_used += result.spending;
    m_rowsTried += result.spending.replies > 0 ? 1 : 0;
    m_onReply();
    trial.grading = result.grading;
    trial.attempt = solution.deciding();
    co_return trial;
}

QCoro::Task<Result<QList<QList<Trial>>>> Trials::run(QList<Template> templates, Portion rows) {
    // A template's rows stay together, so that a local engine reads its prompt once.
    std::vector<QCoro::Task<Trial>> tasks;
    for (const Template& source : std::as_const(templates)) {
        for (const StoredRow& row : std::as_const(rows)) {
            tasks.push_back(tryRow(source, row));
        }
    }
    QList<QList<Trial>> all(templates.size());
    for (qsizetype index = 0; index < std::ssize(tasks); ++index) {
        const Trial trial = co_await tasks[index];
        all[index / rows.size()] << trial;
    }
    co_return canGoOn().map([&] { return all; });
}

QCoro::Task<Result<QList<Trial>>> Trials::run(Template source, Portion rows) {
    const QList<Template> alone{source};
    const Result<QList<QList<Trial>>> all = co_await run(alone, rows);
    co_return all.map([](const QList<QList<Trial>>& each) { return each.first(); });
}

QCoro::Task<Result<QString>> Trials::ask(Request request) {
    const ReplyListener unheard;
    const ModelResult reply = co_await m_model->complete(request, unheard, m_stop);
    if (reply) {
        m_used += {.dollars = reply->usage.value_or(Usage()).dollars, .replies = 1};
    } else if (reply.error().kind == ModelError::Kind::Halting) {
        m_haltedBy = reply.error().message;
    }
    m_onReply();
    co_return canGoOn().map([&] { return reply && !reply->truncated ? withoutReasoning(reply->text) : QString(); });
}

} // namespace pal::optimising
