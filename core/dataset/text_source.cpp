#include "core/dataset/text_source.h"

#include "core/dataset/size_limits.h"

#include <algorithm>

namespace pal::dataset {
namespace {

constexpr qint64 pieceBytes = 1 << 16;

} // namespace

Result<TextFile> TextFile::open(const QString& path, const std::stop_token& stop) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    const auto marked = QStringConverter::encodingForData(file.peek(4));
    TextFile text{.path = path, .encoding = marked.value_or(QStringConverter::Utf8), .stop = stop};
    QStringDecoder decode(text.encoding);
    for (QByteArray piece; !(piece = file.read(pieceBytes)).isEmpty();) {
        if (stop.stop_requested()) {
            return stopped();
        }
        if (QString(decode(piece)).contains(QChar::Null) || (marked && decode.hasError())) {
            return failure(QObject::tr("it is neither text nor an xlsx workbook without a password. Save it as xlsx, "
                                       "or as CSV or JSON Lines in UTF-8."));
        }
    }
    text.isWindowsText = decode.hasError();
    return text;
}

TextSource::TextSource(const TextFile& file)
    : m_file(file.path), m_decode(file.isWindowsText ? QStringDecoder("windows-1252") : QStringDecoder(file.encoding)),
      m_stop(file.stop) {
    m_file.open(QIODevice::ReadOnly);
}

QByteArrayView TextSource::rest() {
    while (m_position == m_piece.size() && !m_error) {
        const QByteArray bytes = m_file.read(pieceBytes);
        if (m_stop.stop_requested() || m_file.error() != QFile::NoError) {
            m_error = m_stop.stop_requested() ? stopped().value() : Error{m_file.errorString() + '.'};
        }
        if (bytes.isEmpty() || m_error) {
            break;
        }
        m_piece = QString(m_decode(bytes)).toUtf8();
        m_position = std::exchange(m_afterReturn, m_piece.endsWith('\r')) && m_piece.startsWith('\n') ? 1 : 0;
        if (m_piece.contains('\r')) {
            m_piece.replace("\r\n", "\n").replace('\r', '\n');
        }
    }
    return QByteArrayView(m_piece).sliced(m_position);
}

void TextSource::skip(qsizetype bytes) {
    m_line += std::count(m_piece.cbegin() + m_position, m_piece.cbegin() + m_position + bytes, '\n');
    m_position += bytes;
}

QByteArray TextSource::readLine() {
    QByteArray line;
    for (bool ended = false; !ended;) {
        const QByteArrayView piece = rest();
        const qsizetype end = piece.indexOf('\n');
        const qsizetype length = end < 0 ? piece.size() : end + 1;
        line += piece.first(line.size() > maxRowBytes ? 0 : length);
        skip(length);
        ended = end >= 0 || piece.isEmpty();
    }
    return line;
}

double TextSource::progress() const {
    return static_cast<double>(m_file.pos()) / static_cast<double>(std::max<qint64>({1, m_file.size(), m_file.pos()}));
}

} // namespace pal::dataset
