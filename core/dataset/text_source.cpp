#include "core/dataset/text_source.h"

#include "core/dataset/size_limits.h"

#include <algorithm>
#include <bit>

namespace pal::dataset {
namespace {

constexpr qint64 pieceBytes = 1 << 16;
constexpr qsizetype longestCharacter = 4;

/// It does not end inside a character of UTF-8.
QByteArray readPiece(QFile& file) {
    QByteArray piece = file.read(pieceBytes);
    const QByteArray next = file.peek(longestCharacter - 1);
    const auto end = std::ranges::find_if(next, [](char byte) { return (byte & 0xC0) != 0x80; });
    return piece.append(file.read(end - next.begin()));
}

/// The bytes of the UTF-8 character that these start with, or 0.
qsizetype characterSize(QByteArrayView bytes) {
    const qsizetype size = std::max(1, std::countl_one(static_cast<uchar>(bytes.front())));
    return size <= bytes.size() && bytes.first(size).isValidUtf8() ? size : 0;
}

QByteArray withStrayBytesMended(QByteArrayView bytes) {
    QStringDecoder windows("windows-1252");
    QByteArray mended;
    while (!bytes.isEmpty()) {
        const qsizetype size = characterSize(bytes);
        if (size > 0) {
            mended += bytes.first(size);
        } else {
            mended += QString(windows(bytes.first(1))).toUtf8();
        }
        bytes = bytes.sliced(std::max<qsizetype>(size, 1));
    }
    return mended;
}

/// Tells Windows text from UTF-8 with stray bytes. The former can pass for UTF-8 in places, as the end of „Fuß“ does.
struct Census {
    qint64 lines = 1;
    qint64 firstStrayLine = 0;
    qint64 strays = 0;
    qint64 accents = 0;
    bool isSurelyUtf8 = false; ///< It has a line with accents and no stray byte, or a long character.

    void count(const QByteArray& piece) {
        if (piece.isValidUtf8()) {
            lines += piece.count('\n');
            isSurelyUtf8 = isSurelyUtf8 || QString::fromUtf8(piece).size() < piece.size();
            return;
        }
        for (const QByteArray& line : piece.split('\n')) {
            countLine(line);
            ++lines;
        }
        --lines;
    }

    void countLine(QByteArrayView line) {
        const Census before = *this;
        while (!line.isEmpty()) {
            const qsizetype size = characterSize(line);
            strays += size == 0 ? 1 : 0;
            accents += size > 1 ? 1 : 0;
            // Windows text hardly ever passes for a character of three bytes.
            isSurelyUtf8 = isSurelyUtf8 || size > 2;
            line = line.sliced(std::max<qsizetype>(size, 1));
        }
        firstStrayLine = before.strays == 0 && strays > 0 ? lines : firstStrayLine;
        isSurelyUtf8 = isSurelyUtf8 || (strays == before.strays && accents > before.accents);
    }
};

} // namespace

Result<TextFile> TextFile::open(const QString& path, const std::stop_token& stop) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    const auto marked = QStringConverter::encodingForData(file.peek(4));
    TextFile text{.path = path, .encoding = marked.value_or(QStringConverter::Utf8), .stop = stop};
    const bool isWide = text.encoding != QStringConverter::Utf8;
    QStringDecoder decode(text.encoding);
    Census census;
    for (QByteArray piece; !(piece = readPiece(file)).isEmpty();) {
        if (stop.stop_requested()) {
            return stopped();
        }
        if (isWide ? QString(decode(piece)).contains(QChar::Null) || decode.hasError() : piece.contains('\0')) {
            return failure(QObject::tr("it holds NUL or broken characters, so it is neither text nor an xlsx workbook "
                                       "without a password. Save it as xlsx, or as CSV or JSON Lines in UTF-8."));
        }
        if (!isWide) {
            census.count(piece);
        }
    }
    text.firstStrayLine = census.firstStrayLine;
    text.isWindowsText = census.strays > 0 && !marked && !census.isSurelyUtf8 && census.accents <= census.strays;
    return text;
}

TextSource::TextSource(const TextFile& file)
    : m_file(file.path), m_decode(file.isWindowsText ? QStringDecoder("windows-1252") : QStringDecoder(file.encoding)),
      m_isMixed(file.firstStrayLine > 0 && !file.isWindowsText), m_stop(file.stop) {
    m_file.open(QIODevice::ReadOnly);
}

QByteArrayView TextSource::rest() {
    while (m_position == m_piece.size() && !m_error) {
        const QByteArray bytes = readPiece(m_file);
        if (m_stop.stop_requested() || m_file.error() != QFile::NoError) {
            m_error = m_stop.stop_requested() ? stopped().value() : Error{m_file.errorString() + '.'};
        }
        if (bytes.isEmpty() || m_error) {
            break;
        }
        m_piece = QString(m_decode(m_isMixed ? withStrayBytesMended(bytes) : bytes)).toUtf8();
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
