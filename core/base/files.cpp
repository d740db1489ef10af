#include "core/base/files.h"

#include <QFile>
#include <QLocale>
#include <QSaveFile>
#include <QStringConverter>

namespace pal {

Result<QString> readText(QIODevice& source, const QString& name, qint64 maxBytes) {
    // In pieces, since a pipe or device has no size to check beforehand.
    constexpr qint64 pieceBytes = 1 << 20;
    QByteArray bytes;
    for (QByteArray piece; !(piece = source.read(pieceBytes)).isEmpty();) {
        bytes += piece;
        if (bytes.size() > maxBytes) {
            return failure(QObject::tr("%1 is larger than the limit of %2.")
                               .arg(name, QLocale::c().formattedDataSize(maxBytes, 0)));
        }
    }
    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
    QString text = decode(bytes);
    if (decode.hasError() || text.contains(QChar::Null)) {
        return failure(QObject::tr("%1 is not UTF-8 text. Save it as UTF-8 and try again.").arg(name));
    }
    return text;
}

Result<QString> readTextFile(const QString& path, qint64 maxBytes) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return failure(QObject::tr("Cannot read %1: %2.").arg(path, file.errorString()));
    }
    return readText(file, path, maxBytes);
}

QByteArray encodedLike(const QString& path, const QString& text) {
    QFile file(path);
    const auto marked = QStringConverter::encodingForData(file.open(QIODevice::ReadOnly) ? file.read(4) : QByteArray());
    return marked ? QStringEncoder(*marked, QStringConverter::Flag::WriteBom)(text) : text.toUtf8();
}

Result<> writeFileAtomically(const QString& path, const QByteArray& content) {
    QSaveFile file(path);
    // Qt 6.4's commit() overlooks a failure of its own last flush, and would put a cut file in place.
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush() || !file.commit()) {
        return failure(QObject::tr("Cannot save %1: %2.").arg(path, file.errorString()));
    }
    return {};
}

} // namespace pal
