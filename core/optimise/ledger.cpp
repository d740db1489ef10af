#include "core/optimise/ledger.h"

#include "core/base/paths.h"
#include "core/eval/run_lock.h"
#include "core/model/prices.h"
#include "core/optimise/report.h"

#include <QCoroTimer>
#include <QDateTime>
#include <QJsonDocument>

namespace pal::optimising {
namespace {

using namespace std::chrono_literals;

// `unanswered` counts calls that are under way, or were at a stop. `pick` is JSON, and empty during the search.
const DatabaseFormat format{.applicationId = 0x50414c4f, // "PALO"
                            .steps = {{R"(
    CREATE TABLE optimisations (
        id INTEGER PRIMARY KEY AUTOINCREMENT, fingerprint TEXT NOT NULL UNIQUE, created INTEGER NOT NULL,
        calls INTEGER NOT NULL DEFAULT 0, unanswered INTEGER NOT NULL DEFAULT 0, dollars REAL NOT NULL DEFAULT 0,
        pick TEXT NOT NULL DEFAULT '', run_before INTEGER, run_after INTEGER))"}}};

} // namespace

std::optional<double> mostDollarsFor(const ModelChoice& model, const Request& request) {
    // A token is at least a byte.
    constexpr qsizetype tokensRoundMessage = 16;
    qsizetype tokens = 0;
    for (const Message& message : request.messages) {
        tokens += message.text.toUtf8().size() + tokensRoundMessage;
    }
    return costOf(model, static_cast<int>(tokens), request.sampling.maxTokens);
}

Ledger::Ledger(const Goal& goal, std::shared_ptr<Model> model)
    : m_choice(goal.settings.model), m_budget(goal.budget), m_hasPrice(costOf(m_choice, 0, 0).has_value()),
      m_model(std::move(model)), m_file(homeFolder() + "/optimisations.db", format) {}

Ledger::Entry Ledger::claimEntry(Transaction& sql, const QString& fingerprint, const QString& locks, bool fresh) {
    const QVariant known = sql.value("SELECT id FROM optimisations WHERE fingerprint = ?", {fingerprint});
    if (!known.isNull() && RunLock::isTaken(locks, known.toLongLong())) {
        sql.fail({QObject::tr("The same optimisation is under way already. Stop it first, or wait for it.")});
    }
    if (fresh) {
        sql.run("DELETE FROM optimisations WHERE fingerprint = ?", {fingerprint});
    }
    const bool isNew = sql.run("INSERT OR IGNORE INTO optimisations (fingerprint, created) VALUES (?, ?)",
                               {fingerprint, QDateTime::currentMSecsSinceEpoch()}) > 0;
    const Record record = sql.select("SELECT id, created, calls, unanswered, dollars, pick, run_before, run_after "
                                     "FROM optimisations WHERE fingerprint = ?",
                                     {fingerprint})
                              .value(0);
    if (sql.failed()) {
        return {};
    }
    const auto lock =
        RunLock::take(locks, record[0].toLongLong()).or_else([&](const Error& error) { sql.fail(error); });
    Entry entry{.id = record[0].toLongLong(),
                .lock = lock.value_or(nullptr),
                .isResumed = !isNew,
                .created = record[1].toLongLong(),
                .calls = record[2].toInt(),
                .lostCalls = record[3].toInt(),
                .dollars = record[4].toDouble()};
    if (const QJsonDocument pick = QJsonDocument::fromJson(record[5].toByteArray()); pick.isObject()) {
        entry.progress.pick = pickFromJson(pick.object());
    }
    if (!record[6].isNull()) {
        entry.progress.runs = {record[6].toLongLong(), record[7].toLongLong()};
    }
    return entry;
}

QCoro::Task<Result<std::shared_ptr<Ledger>>> Ledger::open(QString fingerprint, Goal goal,
                                                          std::shared_ptr<Model> model) {
    const std::shared_ptr<Ledger> ledger(new Ledger(goal, std::move(model)));
    const auto work = [fingerprint, locks = homeFolder() + "/optimisations.lock",
                       fresh = goal.fresh](Transaction& sql) { return claimEntry(sql, fingerprint, locks, fresh); };
    const Result<Entry> entry = co_await ledger->m_file.write(work);
    if (!entry) {
        co_return tl::unexpected(entry.error());
    }
    ledger->m_entry = *entry;
    co_return ledger;
}

Bill Ledger::paid() const {
    return {m_entry.calls, m_hasPrice ? std::optional(std::max(0.0, m_entry.dollars)) : std::nullopt};
}

bool Ledger::hasRoomFor(double dollars) const {
    return m_entry.calls + m_reserve.calls < m_budget.calls &&
           (!m_budget.dollars || m_entry.dollars + m_reserve.dollars.value_or(0) + dollars <= *m_budget.dollars);
}

QCoro::Task<ModelResult> Ledger::complete(Request request, ReplyListener listener, std::stop_token stop) {
    const double most = mostDollarsFor(m_choice, request).value_or(0);
    // The calls under way may yet cost less than was entered for them.
    while (!hasRoomFor(most) && m_underWay > 0 && !stop.stop_requested()) {
        co_await QCoro::sleepFor(20ms);
    }
    if (stop.stop_requested()) {
        co_return tl::unexpected(ModelError{ModelError::Kind::Cancelled});
    }
    if (!hasRoomFor(most)) {
        m_hasRefused = true;
        co_return tl::unexpected(ModelError{ModelError::Kind::Halting, QObject::tr("The budget is spent.")});
    }
    ++m_underWay;
    ++m_entry.calls;
    m_entry.dollars += most;
    bool hasBegun = false;
    listener.onText = [&hasBegun, tell = listener.onText](const QString& text) {
        hasBegun = hasBegun || !text.isEmpty();
        tell(text);
    };
    const Result<> entered = co_await save();
    ModelResult reply = tl::unexpected(ModelError{ModelError::Kind::Halting, entered ? "" : entered.error().message});
    if (entered) {
        reply = co_await m_model->complete(std::move(request), std::move(listener), stop);
    }
    --m_underWay;
    if (reply) {
        m_entry.dollars += reply->usage.value_or(Usage()).dollars.value_or(most) - most;
    } else if (hasBegun || reply.error().kind == ModelError::Kind::Cancelled) {
        ++m_entry.lostCalls;
    } else {
        --m_entry.calls;
        m_entry.dollars -= most;
    }
    // Not awaited, so that the cache gets the reply at once. If it fails, so does the next call's entry.
    save();
    co_return reply;
}

QCoro::Task<Result<>> Ledger::save() {
    const QVariantList values{m_entry.calls, m_entry.lostCalls + m_underWay, m_entry.dollars, m_entry.id};
    return m_file.write([values](Transaction& sql) {
        sql.run("UPDATE optimisations SET calls = ?, unanswered = ?, dollars = ? WHERE id = ?", values);
    });
}

QCoro::Task<Result<>> Ledger::keep(const Progress& progress) {
    m_entry.progress = progress;
    const auto runAt = [&](qsizetype index) { return progress.runs.isEmpty() ? QVariant() : progress.runs[index]; };
    const QString pick = progress.pick ? QJsonDocument(toJson(*progress.pick)).toJson(QJsonDocument::Compact) : "";
    return m_file.write([values = QVariantList{pick, runAt(0), runAt(1), m_entry.id}](Transaction& sql) {
        sql.run("UPDATE optimisations SET pick = ?, run_before = ?, run_after = ? WHERE id = ?", values);
    });
}

QCoro::Task<Result<>> Ledger::close() {
    return m_file.write(
        [id = m_entry.id](Transaction& sql) { sql.run("DELETE FROM optimisations WHERE id = ?", {id}); });
}

} // namespace pal::optimising
