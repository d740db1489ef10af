#pragma once

#include "core/model/open_model.h"

namespace pal {

/// The latest first.
QList<ModelChoice> recentModels();
Result<> addRecentModel(const ModelChoice& choice);

/// A short name for a list, such as "qwen3 (Ollama)". It opens nothing.
QString titleOf(const ModelChoice& choice);

} // namespace pal
