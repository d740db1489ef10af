#pragma once

#include "core/base/result.h"

#include <QByteArray>

class QIODevice;

namespace pal {

/// Reads UTF-8 text, or what its byte order mark announces. `name` stands for the source in messages.
Result<QString> readText(QIODevice& source, const QString& name, qint64 maxBytes);
Result<QString> readTextFile(const QString& path, qint64 maxBytes);

/// Replaces the file in one step, so that a failure leaves the old one whole.
Result<> writeFileAtomically(const QString& path, const QByteArray& content);

} // namespace pal
