#pragma once

#include "core/base/result.h"
#include "core/model/model.h"

#include <memory>

namespace pal {

/// A model as the user names it.
struct ModelChoice {
    QString spec = "local"; ///< `local`, `local:FILE.gguf`, `openai:NAME` or `replay:FILE`.
    QString baseUrl;        ///< For `openai:NAME`, a server other than OpenAI's.

    bool operator==(const ModelChoice&) const = default;
};

/// Checks the choice, and starts or contacts nothing. An error is the user's to put right.
Result<std::shared_ptr<Model>> openModel(const ModelChoice& choice);

/// Whether opening reads a file that may be large, and that may have changed since the last time.
bool readsWholeFile(const ModelChoice& choice);

} // namespace pal
