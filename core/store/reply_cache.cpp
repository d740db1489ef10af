#include "core/store/reply_cache.h"

#include "core/base/paths.h"
#include "core/model/reply_shape.h"
#include "core/store/database.h"
#include "core/store/reply_json.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDataStream>
#include <QDateTime>
#include <QIODevice>
#include <QJsonDocument>

#include <limits>
#include <map>
#include <mutex>

namespace pal {
namespace {

const DatabaseFormat format{
    .applicationId = 0x50414c43, // "PALC"
    .steps = {{"CREATE TABLE replies (id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, stored INTEGER NOT NULL, "
               "reply TEXT NOT NULL)"}},
    .patience = std::chrono::seconds(2)};

/// It lasts as long as the application, so that dropping a model never waits for the disk.
DatabaseThread& cacheFile() {
    static std::mutex mutex;
    static std::map<QString, DatabaseThread> files;
    const std::scoped_lock lock(mutex);
    if (files.empty()) {
        qAddPostRoutine([] { files.clear(); });
    }
    const QString path = homeFolder() + "/replies.db";
    return files.try_emplace(path, path, format).first->second;
}

QByteArray keyOf(const QString& identity, const Request& request) {
    // Named one by one, so that a member added to Sampling cannot be left out of the key.
    const auto& [temperature, maxTokens, stops, raw, endsWithProgram, shape] = request.sampling;
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setVersion(QDataStream::Qt_6_0);
    out << identity << request.sample << temperature << maxTokens << stops << raw << endsWithProgram;
    for (const Message& message : request.messages) {
        out << static_cast<int>(message.role) << message.text.toUtf8();
    }
    if (shape) {
        out << -1 << shape->schema << shape->function << shape->isStrict;
    }
    return QCryptographicHash::hash(bytes, QCryptographicHash::Blake2b_256);
}

void dropOldest(Transaction& sql, qint64 maxBytes) {
    const auto usedBytes = [&] {
        return (sql.value("PRAGMA page_count").toLongLong() - sql.value("PRAGMA freelist_count").toLongLong()) *
               sql.value("PRAGMA page_size").toLongLong();
    };
    while (usedBytes() > maxBytes && sql.run("DELETE FROM replies WHERE id = (SELECT min(id) FROM replies)") > 0) {
    }
}

class CachedModel final : public Model {
public:
    static constexpr qint64 never = std::numeric_limits<qint64>::max();

    CachedModel(std::shared_ptr<Model> model, qint64 since, qint64 maxBytes, QString apart = {})
        : m_model(std::move(model)), m_since(since), m_maxBytes(maxBytes), m_apart(std::move(apart)) {}

    QCoro::Task<ModelResult> complete(Request request, ReplyListener listener, std::stop_token stop) override {
        const QString who = m_model->identity();
        if (who.isEmpty()) {
            co_return co_await m_model->complete(std::move(request), std::move(listener), stop);
        }
        const QByteArray key = keyOf(who + m_apart, request);
        if (m_since != never) {
            const auto lookUp = [key, since = m_since](Transaction& sql) {
                const QVariant json =
                    sql.value("SELECT reply FROM replies WHERE key = ? AND stored >= ?", {key, since});
                return replyFromJson(QJsonDocument::fromJson(json.toByteArray()).object());
            };
            Result<Reply> kept = co_await cacheFile().read(lookUp);
            if (stop.stop_requested()) {
                co_return tl::unexpected(ModelError{ModelError::Kind::Cancelled});
            }
            if (kept && !kept->text.isEmpty()) {
                kept->cached = true;
                listener.onText(kept->text);
                co_return ModelResult(*kept);
            }
        }
        const ModelResult reply = co_await m_model->complete(std::move(request), std::move(listener), stop);
        if (reply && !reply->text.trimmed().isEmpty()) {
            keep(key, *reply);
        }
        co_return reply;
    }

    [[nodiscard]] QString name() const override { return m_model->name(); }
    [[nodiscard]] QString identity() const override { return m_model->identity(); }
    [[nodiscard]] QString asCurl(const Request& request) const override { return m_model->asCurl(request); }
    QCoro::Task<PromptSize> measure(Request request, std::stop_token stop) override {
        return m_model->measure(std::move(request), std::move(stop));
    }
    QCoro::Task<> warm(Request request, std::stop_token stop) override {
        return m_model->warm(std::move(request), std::move(stop));
    }

private:
    void keep(const QByteArray& key, const Reply& reply) {
        // Asking for the file's size takes as long as storing a reply.
        m_roomUnchecked -= reply.text.size();
        const bool checksSize = m_roomUnchecked < 0;
        m_roomUnchecked = checksSize ? m_maxBytes / 1000 : m_roomUnchecked;
        cacheFile().write([=, maxBytes = m_maxBytes](Transaction& sql) {
            const QString json = QString::fromUtf8(QJsonDocument(replyToJson(reply)).toJson(QJsonDocument::Compact));
            sql.run("INSERT OR REPLACE INTO replies (key, stored, reply) VALUES (?, ?, ?)",
                    {key, QDateTime::currentMSecsSinceEpoch(), json});
            if (checksSize) {
                dropOldest(sql, maxBytes);
            }
        });
    }

    std::shared_ptr<Model> m_model;
    qint64 m_since;
    qint64 m_maxBytes;
    QString m_apart;
    qint64 m_roomUnchecked = 0;
};

} // namespace

std::shared_ptr<Model> withReplyCache(std::shared_ptr<Model> model, CacheUse use) {
    return withRepliesSince(std::move(model), use == CacheUse::Reuse ? 0 : CachedModel::never);
}

std::shared_ptr<Model> withRepliesApart(std::shared_ptr<Model> model, const QString& name) {
    return std::make_shared<CachedModel>(std::move(model), 0, maxReplyCacheBytes, '\n' + name);
}

std::shared_ptr<Model> withRepliesSince(std::shared_ptr<Model> model, qint64 since, qint64 maxBytes) {
    return std::make_shared<CachedModel>(std::move(model), since, maxBytes);
}

} // namespace pal
