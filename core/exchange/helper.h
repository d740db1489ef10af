#pragma once

#include "core/exchange/exchange.h"

#include <QJsonObject>

namespace pal::exchange {

/// Calls `main(request)` of one of this folder's Python files, in the sandbox. A reply with an `error` is a failure.
Result<QJsonObject> callHelper(Sandbox& sandbox, const QString& file, const QJsonObject& request);

} // namespace pal::exchange
