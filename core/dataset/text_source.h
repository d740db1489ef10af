#pragma once

#include "core/base/result.h"

#include <QFile>
#include <QStringDecoder>

#include <optional>
#include <stop_token>

namespace pal::dataset {

/// A file that is known to be text: as its byte order mark says, else UTF-8, else Windows-1252.
struct TextFile {
    QString path;
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    qint64 firstStrayLine = 0;  ///< Where a byte is no part of UTF-8. Each such byte is read as Windows-1252.
    bool isWindowsText = false; ///< So are all the others.
    std::stop_token stop;

    static Result<TextFile> open(const QString& path, const std::stop_token& stop);
};

/// One pass over such a file, as UTF-8 with \n for every kind of line end.
class TextSource {
public:
    explicit TextSource(const TextFile& file);

    /// The next piece of unread text. Empty at the end, and once there is an error().
    QByteArrayView rest();
    void skip(qsizetype bytes);
    /// With its \n. Of a line past the limit on a row, only a little more than the limit is kept.
    QByteArray readLine();

    [[nodiscard]] qint64 line() const { return m_line; }
    [[nodiscard]] double progress() const;
    [[nodiscard]] const std::optional<Error>& error() const { return m_error; }

private:
    QFile m_file;
    QStringDecoder m_decode;
    bool m_isMixed;
    std::stop_token m_stop;
    QByteArray m_piece;
    qsizetype m_position = 0;
    qint64 m_line = 1;
    bool m_afterReturn = false;
    std::optional<Error> m_error;
};

} // namespace pal::dataset
