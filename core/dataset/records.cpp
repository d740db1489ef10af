#include "core/dataset/records.h"

#include "core/dataset/json_records.h"
#include "core/dataset/table_records.h"
#include "core/dataset/text_source.h"
#include "core/dataset/usual_names.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace pal::dataset {

const Field* Record::find(const QString& name) const {
    auto found = std::ranges::find(fields, name, &Field::name);
    if (found == fields.end()) {
        found = std::ranges::find(fields, nameKey(name), [](const Field& field) { return nameKey(field.name); });
    }
    return found == fields.end() ? nullptr : &*found;
}

qint64 Record::size() const {
    qint64 characters = 0;
    for (const Field& field : fields) {
        characters += field.name.size() + field.text.size();
    }
    return characters;
}

Result<std::unique_ptr<Records>> openRecords(const QString& path, const Mapping& mapping, const std::stop_token& stop) {
    const QFileInfo info(path);
    if (info.exists() && !info.isFile()) {
        return failure(QObject::tr("it is a folder, pipe or device. Save the rows as a file."));
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return failure(file.errorString() + '.');
    }
    if (file.size() > maxFileBytes) {
        return failure(QObject::tr("it is larger than the limit of %1.").arg(sizeText(maxFileBytes)));
    }
    if (file.peek(4) == "PK\3\4") {
        return openWorkbook(path, mapping, stop);
    }
    const auto text = TextFile::open(path, stop);
    if (!text) {
        return tl::unexpected(text.error());
    }
    // A title or a question may start with a bracket too.
    static const QRegularExpression startsAsJson(R"(^\s*+(?:```\w*\s++)?(?:\{\s*+["'}]|\[\s*+[{"\]]))");
    const QString suffix = info.suffix().toLower();
    const bool isJson = QStringList{"json", "jsonl", "ndjson"}.contains(suffix) ||
                        QString::fromUtf8(TextSource(*text).rest()).contains(startsAsJson);
    auto records = isJson ? openJson(*text) : openDelimited(*text, mapping);
    if (records && text->isWindowsText) {
        (*records)->layout.notes.prepend(QObject::tr("The file is not UTF-8, and was read as Windows-1252."));
    } else if (records && text->firstStrayLine > 0) {
        (*records)->layout.notes.prepend(
            QObject::tr("The file is UTF-8 but for some bytes, the first in line %1, which were read as Windows-1252.")
                .arg(text->firstStrayLine));
    }
    return records;
}

} // namespace pal::dataset
