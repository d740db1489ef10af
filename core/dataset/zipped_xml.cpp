#include "core/dataset/zipped_xml.h"

#include "core/dataset/size_limits.h"

#include <QFile>

#include <zip.h>

namespace pal::dataset {
namespace {

// Sheets pack to about a tenth.
constexpr qint64 maxPackingRatio = 200;
constexpr qint64 harmlessBytes = 16 << 20;

QString damaged(const QString& why) {
    return QObject::tr("the workbook is damaged (%1).").arg(why);
}

} // namespace

Result<Archive> Archive::open(const QString& path, const std::stop_token& stop) {
    zip* handle = zip_open(QFile::encodeName(path).constData(), ZIP_RDONLY, nullptr);
    if (handle == nullptr) {
        return failure(damaged(QObject::tr("it may have been cut short")));
    }
    return Archive{{handle, zip_discard}, QFile(path).size(), stop};
}

bool Archive::holds(const QString& name) const {
    return zip_name_locate(handle.get(), qUtf8Printable(name), ZIP_FL_NOCASE) >= 0;
}

ZippedXml::ZippedXml(Archive archive, const QString& name) : m_archive(std::move(archive)) {
    zip* handle = m_archive.handle.get();
    zip_stat_t facts{};
    if (zip_stat(handle, qUtf8Printable(name), ZIP_FL_NOCASE, &facts) != 0 ||
        (m_file = zip_fopen_index(handle, facts.index, 0)) == nullptr) {
        fail(damaged(name + ": " + zip_strerror(handle)));
        return;
    }
    m_size = static_cast<qint64>(std::min<zip_uint64_t>(facts.size, maxFileBytes + 1));
    if (m_size > std::clamp(m_archive.packedBytes * maxPackingRatio, harmlessBytes, maxFileBytes)) {
        fail(QObject::tr("it unpacks to more than the limit of %1, or of %2 times its size.")
                 .arg(sizeText(maxFileBytes))
                 .arg(maxPackingRatio));
    }
    QIODevice::open(ReadOnly | Unbuffered);
    m_xml.setDevice(this);
}

ZippedXml::~ZippedXml() {
    if (m_file != nullptr) {
        zip_fclose(m_file);
    }
}

void ZippedXml::fail(const QString& message) {
    m_error = m_error.value_or(Error{message});
}

qint64 ZippedXml::readData(char* data, qint64 maxSize) {
    const qint64 size = zip_fread(m_file, data, maxSize);
    m_done += size;
    if (m_archive.stop.stop_requested()) {
        fail(stopped().value().message);
    } else if (size < 0 || m_done > m_size) {
        fail(damaged(size < 0 ? zip_file_strerror(m_file) : QObject::tr("a part is larger than it says")));
    } else if (m_done - m_doneAtLastTag > maxRowBytes) {
        fail(QObject::tr("a cell is longer than the limit of %1.").arg(sizeText(maxRowBytes)));
    }
    return m_error ? -1 : size;
}

bool ZippedXml::step() {
    if (m_error || m_xml.atEnd()) {
        return false;
    }
    m_xml.readNext();
    if (m_xml.isStartElement() || m_xml.isEndElement()) {
        m_depth += m_xml.isStartElement() ? 1 : -1;
        m_doneAtLastTag = m_done;
    }
    if (m_xml.hasError()) {
        fail(damaged(m_xml.errorString().remove('.')));
    } else if (m_xml.isDTD() || m_depth > maxNesting) {
        fail(damaged(QObject::tr("its XML declares entities, or is nested deeper than %1").arg(maxNesting)));
    }
    return !m_error;
}

bool ZippedXml::nextWithin(int depth) {
    while (m_depth >= depth && step()) {
        if (m_xml.isStartElement()) {
            return true;
        }
    }
    return false;
}

QString ZippedXml::readText() {
    QString text;
    for (const int depth = m_depth; m_depth >= depth && step();) {
        text += m_xml.isCharacters() && text.size() <= maxRowBytes ? m_xml.text() : QStringView();
    }
    return text;
}

QString ZippedXml::attribute(QStringView name) const {
    const QXmlStreamAttributes attributes = m_xml.attributes();
    for (const QXmlStreamAttribute& attribute : attributes) {
        if (attribute.name() == name) {
            return attribute.value().toString();
        }
    }
    return {};
}

double ZippedXml::progress() const {
    return static_cast<double>(m_done) / static_cast<double>(std::max<qint64>({1, m_size, m_done}));
}

} // namespace pal::dataset
