#pragma once

#include "core/base/result.h"

#include <QUrl>

namespace pal {

/// The address of chat completions on the server that a base URL names, however it was typed.
Result<QUrl> chatUrlFor(const QString& baseUrl);

} // namespace pal
