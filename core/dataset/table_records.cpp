#include "core/dataset/table_records.h"

#include "core/dataset/table_lines.h"
#include "core/dataset/text_source.h"
#include "core/dataset/usual_names.h"

#include <QRegularExpression>

#include <algorithm>

namespace pal::dataset {
namespace {

constexpr std::size_t headLines = 30;
constexpr qsizetype searchedSheets = 20;

QStringList namesIn(const Record& line) {
    QStringList names;
    for (const Field& cell : line.fields) {
        names += cell.text.left(200).simplified();
    }
    return names;
}

qsizetype filledCells(const Record& line) {
    return std::ranges::count_if(line.fields, [](const Field& cell) { return !cell.text.trimmed().isEmpty(); });
}

/// Whether the line is empty, or only Markdown's fence or rule around the table.
bool isBlank(const Record& line) {
    static const QRegularExpression blank(R"(^\s*+(?:```\w*|:?--+:?)?\s*$)");
    return line.problem.isEmpty() &&
           std::ranges::all_of(line.fields, [](const Field& cell) { return cell.text.contains(blank); });
}

/// Whether each cell could name a column, where a question is a sentence or holds a sum, and an answer a number.
bool holdsOnlyNames(const Record& line) {
    static const QRegularExpression data(R"(^[\W\d]*\d|\d\W+\d|[?.!=]$|(?: \S+){4})");
    return std::ranges::none_of(namesIn(line), [](const QString& name) { return name.contains(data); });
}

/// A table whose first lines have been read, to find its header.
class TableRecords : public Records {
public:
    static Result<std::unique_ptr<TableRecords>> open(Lines lines, const Mapping& mapping) {
        auto table = std::make_unique<TableRecords>();
        table->delimiter = lines->delimiter;
        table->m_lines = std::move(lines);
        for (qint64 size = 0; table->m_ahead.size() < headLines && size < maxRowBytes;) {
            auto line = table->nextFilledLine();
            if (!line) {
                return tl::unexpected(line.error());
            }
            if (!*line) {
                break;
            }
            size += (*line)->size();
            table->m_ahead.push_back(std::move(**line));
        }
        table->findHeader(mapping);
        return table;
    }

    Result<std::optional<Record>> next() override {
        auto line = m_ahead.empty() ? nextFilledLine() : takeFirst(m_ahead);
        // Files that were joined repeat their header.
        while (line && *line && repeatsHeader(**line)) {
            line = m_ahead.empty() ? nextFilledLine() : takeFirst(m_ahead);
        }
        if (line && *line) {
            name(**line);
        }
        return line;
    }

    [[nodiscard]] double progress() const override { return m_lines->progress(); }

    /// How much this looks like a data set's table: 0 with no header of usual names.
    [[nodiscard]] int likeness() const { return m_likeness; }
    [[nodiscard]] bool hasHeader() const { return !m_header.isEmpty(); }
    /// Whether nearly all of the first lines have the same number of cells, and more than one.
    [[nodiscard]] bool isEven() const { return m_isEven; }

private:
    Result<std::optional<Record>> nextFilledLine() {
        auto line = m_lines->next();
        while (line && *line && isBlank(**line)) {
            line = m_lines->next();
        }
        return line;
    }

    static int likenessOf(const Record& line, const Mapping& mapping) {
        const QStringList names = namesIn(line);
        const auto has = [&](Part part, const std::optional<QString>& chosen) {
            const QString found = chosen ? columnNamed(*chosen, names) : usualColumn(part, names);
            return !found.isEmpty() && holdsOnlyNames({.fields = {{.text = found}}});
        };
        // A title may be the one word "Questions", and an answer may be "A".
        const int parts = (has(Part::Question, mapping.question) ? 4 : 0) + (has(Part::Label, mapping.label) ? 2 : 0);
        const bool named = parts == 6 || (parts > 0 && holdsOnlyNames(line)) || (parts == 4 && names.size() > 2);
        return named ? parts + (filledCells(line) > 1 ? 1 : 0) : 0;
    }

    void findHeader(const Mapping& mapping) {
        QMap<std::size_t, std::size_t> linesOfWidth;
        std::size_t width = 0;
        std::size_t widest = 0;
        auto header = m_ahead.end();
        for (auto line = m_ahead.begin(); line != m_ahead.end(); ++line) {
            if (++linesOfWidth[line->fields.size()] >= linesOfWidth.value(width)) {
                width = line->fields.size();
            }
            widest = std::max(widest, line->fields.size());
            // With no column for the question, only the first line of several cells can be the header.
            const bool isFirst = std::none_of(m_ahead.begin(), line, [](auto& up) { return filledCells(up) > 1; });
            if (const int likeness = likenessOf(*line, mapping); likeness > std::max(m_likeness, isFirst ? 0 : 3)) {
                m_likeness = likeness;
                header = line;
            }
        }
        m_isEven = width > 1 && linesOfWidth[width] * 10 >= m_ahead.size() * 7;
        if (header == m_ahead.end()) {
            // Unknown names make a header only above cells that are plainly no names.
            header = std::ranges::find_if(m_ahead, [](const Record& line) { return filledCells(line) > 1; });
            const bool differs = !std::all_of(header, m_ahead.end(), holdsOnlyNames);
            header = differs && holdsOnlyNames(*header) ? header : m_ahead.end();
        }
        if (header == m_ahead.end() || mapping.header == "none") {
            // Rows need no label, and a tab is never part of a sentence.
            nameByPlace(delimiter == '\t' || delimiter == 0 ? widest : width);
            return;
        }
        m_header = namesIn(*header);
        if (header != m_ahead.begin()) {
            layout.notes +=
                QObject::tr("The header is on line %1. What stands above it was skipped.").arg(header->line);
        }
        m_ahead.erase(m_ahead.begin(), header + 1);
        for (const QString& name : m_header) {
            const QString place = QString::number(layout.columns.size() + 1);
            layout.columns += name.isEmpty() ? place : layout.columns.contains(name) ? name + ' ' + place : name;
        }
    }

    void nameByPlace(std::size_t width) {
        layout.notes += QObject::tr("There is no header, so the columns go by their numbers.");
        for (std::size_t place = 1; place <= width; ++place) {
            layout.columns += QString::number(place);
        }
        if (width <= 2) {
            layout.mapping.question = "1";
            layout.mapping.label = width == 2 ? "2" : "";
        }
    }

    [[nodiscard]] bool repeatsHeader(const Record& line) const {
        const auto text = [](const Field& cell) { return QStringView(cell.text); };
        return hasHeader() && std::ranges::equal(line.fields, m_header, {}, text);
    }

    void name(Record& line) const {
        static const QRegularExpression error(R"(^#(?:N/A|NAME\?|[A-Z/0]{3,8}!)$)");
        const auto width = static_cast<std::size_t>(layout.columns.size());
        const qsizetype filled = filledCells(line);
        const std::size_t cells = line.fields.size();
        line.fields.resize(width);
        // In a sheet, a note beside the table shifts nothing.
        if (cells > maxColumns) {
            line.problem = tooManyColumns();
        } else if (delimiter != 0 && filledCells(line) < filled) {
            line.problem = QObject::tr("it has %1 cells, but there are %2 columns. Put quotation marks around a cell "
                                       "that holds the delimiter.")
                               .arg(cells)
                               .arg(width);
        }
        for (std::size_t i = 0; i < width; ++i) {
            Field& cell = line.fields[i];
            cell.name = layout.columns[static_cast<qsizetype>(i)];
            if (cell.text.startsWith('#') && cell.text.contains(error)) {
                cell = {cell.name, QObject::tr("the error %1").arg(cell.text), Field::Kind::Broken};
            }
        }
    }

    Lines m_lines;
    std::deque<Record> m_ahead;
    QStringList m_header;
    int m_likeness = 0;
    bool m_isEven = false;
};

} // namespace

Result<std::unique_ptr<Records>> openDelimited(const TextFile& file, const Mapping& mapping) {
    const std::pair<char, QString> forms[] = {{'\0', QObject::tr("A question a line")},
                                              {'\t', "TSV"},
                                              {';', QObject::tr("CSV with semicolons")},
                                              {',', "CSV"},
                                              {'|', QObject::tr("CSV with bars")}};
    const bool isCsv = file.path.endsWith(".csv", Qt::CaseInsensitive);
    std::unique_ptr<TableRecords> best;
    int bestScore = -1;
    for (const auto& [delimiter, format] : forms) {
        auto table = TableRecords::open(csvLines(file, delimiter), mapping);
        if (!table) {
            return tl::unexpected(table.error());
        }
        // Sentences hold commas too, so without a header only a tab parts cells, or what a .csv file keeps to.
        const bool parts = (delimiter == '\t' && !isCsv) || ((*table)->isEven() && (isCsv || (*table)->hasHeader()));
        const int score = (*table)->layout.columns.size() > 1 || delimiter == 0 ? 2 * (*table)->likeness() + parts : 0;
        if (score > bestScore) {
            bestScore = score;
            best = std::move(*table);
            best->layout.format = format;
        }
    }
    return best;
}

Result<std::unique_ptr<Records>> openWorkbook(const QString& path, const Mapping& mapping,
                                              const std::stop_token& stop) {
    const auto workbook = Workbook::open(path, stop);
    if (!workbook) {
        return tl::unexpected(workbook.error());
    }
    const QString chosen = mapping.sheet.value_or("");
    const QStringList sheets = workbook->sheets();
    std::unique_ptr<TableRecords> best;
    for (const QString& sheet : chosen.isEmpty() ? sheets.mid(0, searchedSheets) : QStringList{chosen}) {
        auto table = workbook->linesOf(sheet).and_then(
            [&](Lines lines) { return TableRecords::open(std::move(lines), mapping); });
        if (!table) {
            return tl::unexpected(table.error());
        }
        if (!best || (*table)->likeness() > best->likeness() || best->layout.columns.isEmpty()) {
            best = std::move(*table);
            best->layout.mapping.sheet = sheet;
        }
    }
    best->layout.format = "xlsx";
    best->layout.sheets = sheets;
    if (chosen.isEmpty() && sheets.size() > 1) {
        best->layout.notes +=
            QObject::tr("Of the sheets %1, only %2 was read.").arg(sheets.join(", "), *best->layout.mapping.sheet);
    }
    return best;
}

} // namespace pal::dataset
