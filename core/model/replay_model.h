#pragma once

#include "core/base/result.h"
#include "core/model/model.h"

#include <QHash>

#include <memory>

namespace pal {

/// Answers with replies that were recorded earlier, picked by the request's question and turn.
class ReplayModel final : public Model {
public:
    static constexpr qint64 maxFileBytes = 128 << 20;

    ReplayModel(QString writtenBy, QHash<QString, QList<Reply>> repliesByQuestion);

    /// Reads JSON Lines of `question`, `reply` and, optionally, the `model` that wrote it.
    static Result<std::shared_ptr<ReplayModel>> fromFile(const QString& path);

    [[nodiscard]] QString name() const override;
    QCoro::Task<ModelResult> complete(Request request, ReplyListener listener, std::stop_token stop) override;

private:
    QString m_writtenBy;
    QHash<QString, QList<Reply>> m_replies;
};

} // namespace pal
