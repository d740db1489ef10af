#pragma once

#include "core/base/result.h"
#include "core/model/http_call.h"

#include <memory>

namespace pal {

struct HubFileFacts {
    qint64 bytes = 0;
    QByteArray sha256; ///< In hexadecimal.
};

/// Asks the model hub for one file. It follows redirects, and shows HF_TOKEN to the hub alone.
class HubClient {
public:
    HubClient(const QString& repository, const QString& file, std::chrono::milliseconds silenceLimit,
              std::stop_token stop);

    QCoro::Task<Result<HubFileFacts>> describe();
    /// A call with its body unread: the file from `offset` under status 206, or else all of it.
    QCoro::Task<Result<std::shared_ptr<HttpCall>>> fetchFrom(qint64 offset);

private:
    QCoro::Task<Result<std::shared_ptr<HttpCall>>> open(QByteArray method, qint64 offset);
    [[nodiscard]] QNetworkRequest requestFor(const QUrl& url, qint64 offset) const;
    [[nodiscard]] QString refusal(int status) const;

    QUrl m_url;
    std::chrono::milliseconds m_silenceLimit;
    std::stop_token m_stop;
};

} // namespace pal
