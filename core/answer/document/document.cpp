#include "core/answer/document/document.h"

#include "core/answer/document/builder.h"

#include <QObject>

namespace pal {

QString formatName(Format format) {
    return formatNames.at(static_cast<std::size_t>(format));
}

Result<Datum> readDocument(const QString& text, Format format) {
    using namespace document;
    static constexpr std::array readers{readJson, readXml, readYaml, readCsv};
    if (format == Format::Plain) {
        return Datum::ofText(text);
    }
    try {
        if (text.contains(QChar::Null) || QStringView(text).trimmed().isEmpty()) {
            throw Unreadable{text.contains(QChar::Null) ? QObject::tr("it holds a null character")
                                                        : QObject::tr("it is empty")};
        }
        Builder builder;
        readers.at(static_cast<std::size_t>(format) - 1)(text, builder);
        return builder.take();
    } catch (const Unreadable& unreadable) {
        return failure(QObject::tr("This is not valid %1: %2.").arg(formatName(format).toUpper(), unreadable.why));
    }
}

} // namespace pal
