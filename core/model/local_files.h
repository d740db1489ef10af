#pragma once

#include "core/model/model_download.h"

namespace pal {

/// A model that is in the data folder, or that we offer to put there.
struct LocalFile {
    enum class State : std::uint8_t { Absent, Partial, Whole };

    HubModel model; ///< Without a repository if it is not one that we offer.
    State state = State::Absent;
    qint64 bytesOnDisk = 0;

    [[nodiscard]] ModelChoice choice() const;
    /// Such as "downloaded, 1.89 GB".
    [[nodiscard]] QString stateText() const;
};

/// Those that we offer, the default first, and then any others.
QList<LocalFile> localFiles();

/// An offered model by its file's name, or any on the hub as OWNER/REPOSITORY/FILE.gguf.
Result<HubModel> hubModelNamed(const QString& name);

/// Deletes a file of the models folder, whole or partly downloaded, and stops the engine if that holds it.
QCoro::Task<Result<>> deleteLocalFile(QString fileName);

} // namespace pal
