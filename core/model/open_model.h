#pragma once

#include "core/base/result.h"
#include "core/model/model.h"

#include <memory>

namespace pal {

/// A model as the user names it.
struct ModelChoice {
    QString spec = "local"; ///< `local`, `local:FILE.gguf`, `PROVIDER:NAME` or `replay:FILE`.
    QString baseUrl;        ///< For `PROVIDER:NAME`, a server other than its usual one.

    bool operator==(const ModelChoice&) const = default;
};

/// What stands before the first colon of the spec, and what after it.
QString kindOf(const ModelChoice& choice);
QString argumentOf(const ModelChoice& choice);

/// Checks the choice, and starts or contacts nothing. An error is the user's to put right.
Result<std::shared_ptr<Model>> openModel(const ModelChoice& choice);

/// Whether opening reads a file that may be large, and that may have changed since the last time.
bool readsWholeFile(const ModelChoice& choice);

} // namespace pal
