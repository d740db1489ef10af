#include "core/dataset/table_lines.h"

#include "core/dataset/text_source.h"

#include <csv.h>

namespace pal::dataset {
namespace {

/// Parses one record with libcsv.
class CsvRecord {
public:
    CsvRecord(char delimiter, unsigned char options, char quote = '"') {
        csv_init(&m_parser, options | CSV_STRICT_FINI);
        csv_set_delim(&m_parser, delimiter);
        csv_set_quote(&m_parser, quote);
        csv_set_blk_size(&m_parser, 4096);
    }
    CsvRecord(const CsvRecord&) = delete;
    ~CsvRecord() { csv_free(&m_parser); }

    /// False if the line breaks the rules for quotation marks.
    bool feed(const QByteArray& line) {
        const auto size = static_cast<std::size_t>(line.size());
        return csv_parse(&m_parser, line.constData(), size, addCell, end, this) == size;
    }

    std::vector<Field> cells;
    bool ended = false;

private:
    static void addCell(void* text, std::size_t size, void* self) {
        auto& cells = static_cast<CsvRecord*>(self)->cells;
        if (cells.size() <= maxColumns) {
            cells.push_back({.text = QString::fromUtf8(static_cast<const char*>(text), static_cast<qsizetype>(size))});
        }
    }

    static void end(int, void* self) { static_cast<CsvRecord*>(self)->ended = true; }

    csv_parser m_parser{};
};

class CsvLines : public Records {
public:
    CsvLines(const TextFile& file, char separator) : m_text(file) { delimiter = separator; }

    Result<std::optional<Record>> next() override {
        for (; has(0) && m_ahead.front().trimmed().isEmpty(); ++m_line) {
            m_ahead.pop_front();
        }
        std::optional<Record> record;
        if (has(0)) {
            record = Record{m_line};
            const std::size_t used = read(*record);
            m_ahead.erase(m_ahead.begin(), m_ahead.begin() + static_cast<std::ptrdiff_t>(used));
            m_line += static_cast<qint64>(used);
        }
        if (m_text.error()) {
            return tl::unexpected(*m_text.error());
        }
        return record;
    }

    [[nodiscard]] double progress() const override { return m_text.progress(); }

private:
    bool has(std::size_t index) {
        if (index == m_ahead.size()) {
            if (const QByteArray line = m_text.readLine(); !line.isEmpty()) {
                m_ahead.push_back(line.endsWith('\n') ? line : line + '\n');
            }
        }
        return index < m_ahead.size();
    }

    /// Returns how many lines it took. Only sound quoting may span lines, so a stray mark never swallows other rows.
    std::size_t read(Record& record) {
        constexpr char unusedQuote = '\xFF'; // No byte of UTF-8.
        if (m_ahead.front().size() > maxRowBytes) {
            record.problem = rowTooLong();
            return 1;
        }
        CsvRecord strict(delimiter, CSV_STRICT);
        qint64 bytes = 0;
        for (std::size_t used = 0; has(used) && (bytes += m_ahead[used].size()) <= maxRowBytes;) {
            if (!strict.feed(m_ahead[used++])) {
                break;
            }
            if (strict.ended) {
                record.fields = std::move(strict.cells);
                return used;
            }
        }
        // Text with tabs is often written with no quoting at all, and people type 5" for inches.
        CsvRecord lenient(delimiter, 0, delimiter == '\t' || delimiter == 0 ? unusedQuote : '"');
        if (lenient.feed(m_ahead.front()) && lenient.ended) {
            record.fields = std::move(lenient.cells);
        } else {
            record.problem = QObject::tr("a quotation mark opens a cell, and none closes it.");
        }
        return 1;
    }

    TextSource m_text;
    std::deque<QByteArray> m_ahead;
    qint64 m_line = 1;
};

} // namespace

Lines csvLines(const TextFile& file, char delimiter) {
    return std::make_unique<CsvLines>(file, delimiter);
}

} // namespace pal::dataset
