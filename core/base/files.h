#pragma once

#include "core/base/result.h"

#include <QByteArray>

class QIODevice;

namespace pal {

/// Reads UTF-8 text, or what its byte order mark announces. `name` stands for the source in messages.
Result<QString> readText(QIODevice& source, const QString& name, qint64 maxBytes);
Result<QString> readTextFile(const QString& path, qint64 maxBytes);

/// Text as bytes, in the encoding that the byte order mark of the file at `path` announces, and with that mark.
QByteArray encodedLike(const QString& path, const QString& text);

/// Replaces the file in one step, so that a failure leaves the old one whole.
Result<> writeFileAtomically(const QString& path, const QByteArray& content);

} // namespace pal
