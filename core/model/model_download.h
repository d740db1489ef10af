#pragma once

#include "core/base/result.h"
#include "core/model/open_model.h"

#include <QCoroTask>

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>

namespace pal {

/// A model file on huggingface.co, or on the mirror that HF_ENDPOINT names.
struct HubModel {
    QString title;
    QString repository;
    QString file;
    QString licence;
    qint64 bytes = 0; ///< Roughly, for asking the user. A download goes by the size that the hub gives.
};

/// What the spec `local` stands for.
const HubModel& defaultLocalModel();

QString modelsFolder();
QString localPath(const HubModel& model);
/// Such as "1.89 GB".
QString downloadSize(qint64 bytes);

/// What has to be downloaded before the chosen model can answer.
std::optional<HubModel> missingDownload(const ModelChoice& choice);

/// Fetches the file to its localPath(), which exists only once its SHA-256 is right. A download that was stopped or
/// failed keeps what it got, and the next one goes on from there. Being stopped is an error too; `stop` tells which.
QCoro::Task<Result<>> download(HubModel model, std::function<void(qint64 done, qint64 total)> onProgress,
                               std::stop_token stop, std::chrono::milliseconds silenceLimit = std::chrono::minutes(1));

} // namespace pal
