#pragma once

#include "core/base/result.h"
#include "core/model/providers.h"

#include <QUrl>

namespace pal {

/// What a provider's routes are added to, on the server that a base URL names, however it was typed.
Result<QUrl> apiRootFor(const QString& baseUrl, const Provider& provider);

/// The scheme, host and port alone, which hold no secret.
QString originOf(const QUrl& url);
/// The whole address, with a placeholder for any key in its query.
QString withoutSecrets(QUrl url);
bool isOnThisComputer(const QUrl& url);

} // namespace pal
