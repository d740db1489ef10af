#include "core/teach/handout/artifacts.h"

#include "core/answer/document/document.h"

#include <QObject>

namespace pal::handout {
namespace {

constexpr int mostRows = 20;
constexpr qsizetype mostCellCharacters = 200;

/// The heading and the first rows. A line break within quotes ends none.
std::string_view startOf(std::string_view csv) {
    bool isQuoted = false;
    int lines = 0;
    for (std::size_t at = 0; at < csv.size(); ++at) {
        isQuoted = isQuoted != (csv[at] == '"');
        if (csv[at] == '\n' && !isQuoted && ++lines > mostRows) {
            return csv.substr(0, at + 1);
        }
    }
    return csv;
}

void writeTable(Page& page, std::string_view csv) {
    const std::string_view start = startOf(csv);
    const QString text = QString::fromUtf8(start.data(), static_cast<qsizetype>(start.size()));
    const Result<Datum> table = readDocument(text, Format::Csv);
    if (!table || table->items.empty()) {
        page << "<pre>" << clipped(text) << "</pre>";
        return;
    }
    page << "<table><tr>";
    for (const Datum& cell : table->items.front().items) {
        page << "<th>" << clipped(cell.name, mostCellCharacters);
    }
    for (const Datum& row : table->items) {
        page << "<tr>";
        for (const Datum& cell : row.items) {
            page << "<td>" << clipped(cell.text, mostCellCharacters);
        }
    }
    page << "</table>";
    if (start.size() < csv.size()) {
        page << "<p class=quiet>" << QObject::tr("Only the first %1 rows are shown.").arg(mostRows) << "</p>";
    }
}

} // namespace

void writeArtifacts(Page& page, const QList<Artifact>& artifacts) {
    for (const auto& [kind, name, bytes] : artifacts) {
        const QString title = QString::fromStdString(name);
        if (kind == Artifact::Kind::Figure) {
            page << "<p class='secret artifact'><img alt=\"" << title << "\" src='data:image/png;base64,"
                 << QString::fromLatin1(QByteArray::fromStdString(bytes).toBase64()) << "'></p>";
        } else {
            page << "<details class='secret folded artifact'><summary>" << QObject::tr("Table: %1").arg(title)
                 << "</summary>";
            writeTable(page, bytes);
            page << "</details>";
        }
    }
}

} // namespace pal::handout
