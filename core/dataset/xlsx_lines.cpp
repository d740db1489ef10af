#include "core/dataset/table_lines.h"

#include "core/dataset/usual_names.h"
#include "core/dataset/xlsx_values.h"

#include <QDir>
#include <QHash>

namespace pal::dataset {

struct Workbook::Contents {
    Archive archive;
    QStringList visibleSheets;
    QHash<QString, QString> partOfSheet;
    SharedStrings strings;
    NumberStyles styles;
    bool countsFrom1904 = false;
};

namespace {

constexpr qsizetype maxSheets = 1000;

/// From 0, of a reference such as AB12. Past the limit on columns, it is the limit.
std::optional<std::size_t> columnOf(const QString& reference) {
    std::size_t column = 0;
    for (const QChar c : reference) {
        if (c >= 'A' && c <= 'Z') {
            column = std::min<std::size_t>(column * 26 + (c.unicode() - 'A' + 1), maxColumns + 1);
        }
    }
    return column == 0 ? std::nullopt : std::optional(column - 1);
}

class SheetLines : public Records {
public:
    SheetLines(std::shared_ptr<Workbook::Contents> book, const QString& part)
        : m_book(std::move(book)), m_xml(m_book->archive, part) {}

    Result<std::optional<Record>> next() override {
        std::optional<Record> row;
        while (!row && m_xml.nextWithin()) {
            if (m_xml.is(u"row")) {
                row = readRow();
            }
        }
        if (m_xml.error()) {
            return tl::unexpected(*m_xml.error());
        }
        // A cell of a few bytes can stand for a long shared string.
        if (m_characters > maxFileBytes) {
            return failure(tooMuchText());
        }
        return row;
    }

    [[nodiscard]] double progress() const override { return m_xml.progress(); }

private:
    Record readRow() {
        m_line = std::max<qint64>(m_line + 1, m_xml.attribute(u"r").toInt());
        Record row{m_line};
        qint64 size = 0;
        std::size_t column = -1;
        for (const int depth = m_xml.depth(); m_xml.nextWithin(depth);) {
            if (!m_xml.is(u"c") || !row.problem.isEmpty()) {
                continue;
            }
            column = columnOf(m_xml.attribute(u"r")).value_or(column + 1);
            Field cell = readCell();
            size += cell.text.size();
            if (size > maxRowBytes || (column >= maxColumns && !cell.text.isEmpty())) {
                row.problem = size > maxRowBytes ? rowTooLong() : tooManyColumns();
            } else if (!cell.text.isEmpty()) {
                row.fields.resize(std::max(row.fields.size(), column + 1));
                row.fields[column] = std::move(cell);
            }
        }
        m_characters += size;
        return row;
    }

    Field readCell() {
        const auto broken = [](const QString& why) { return Field{.text = why, .kind = Field::Kind::Broken}; };
        const QString type = m_xml.attribute(u"t");
        const std::size_t style = m_xml.attribute(u"s").toUInt();
        QString value;
        bool hasFormula = false;
        for (const int depth = m_xml.depth(); m_xml.nextWithin(depth);) {
            hasFormula = hasFormula || m_xml.is(u"f");
            if (m_xml.is(u"v") || m_xml.is(u"is")) {
                value = m_xml.is(u"v") ? m_xml.readText() : readRichText(m_xml);
            }
        }
        if (value.isEmpty()) {
            return hasFormula && type != "str" ? broken(QObject::tr("a formula that no spreadsheet has worked out yet"))
                                               : Field();
        }
        if (type == "s") {
            const auto text = m_book->strings.at(value.toUInt());
            return text ? Field{.text = *text} : broken(QObject::tr("a text that the workbook has lost"));
        }
        if (type == "e") {
            return broken(QObject::tr("the error %1").arg(value.left(20)));
        }
        if (type.isEmpty() || type == "n") {
            return {.text = m_book->styles.shown(value, style, m_book->countsFrom1904), .kind = Field::Kind::Number};
        }
        return {.text = type != "b" ? value : value == "1" ? "true" : "false"};
    }

    std::shared_ptr<Workbook::Contents> m_book;
    ZippedXml m_xml;
    qint64 m_line = 0;
    qint64 m_characters = 0;
};

/// Reads the strings and styles, and returns each worksheet's part by its id.
Result<QHash<QString, QString>> readRelatedParts(Workbook::Contents& book) {
    QHash<QString, QString> sheets;
    QHash<QString, QString> others;
    ZippedXml relations(book.archive, "xl/_rels/workbook.xml.rels");
    while (relations.nextWithin() && sheets.size() + others.size() <= 2 * maxSheets) {
        const QString type = relations.attribute(u"Type").section('/', -1);
        const QString target = relations.attribute(u"Target");
        const QString part = target.startsWith('/') ? target.mid(1) : QDir::cleanPath("xl/" + target);
        type == "worksheet" ? sheets.insert(relations.attribute(u"Id"), part) : others.insert(type, part);
    }
    Result<> done = relations.error() ? Result<>(tl::unexpect, *relations.error()) : Result<>();
    const auto read = [&](const QString& type, auto& into) {
        if (done && book.archive.holds(others.value(type))) {
            ZippedXml xml(book.archive, others[type]);
            done = into.read(xml);
        }
    };
    read("sharedStrings", book.strings);
    read("styles", book.styles);
    return done.map([&] { return sheets; });
}

} // namespace

Result<Workbook> Workbook::open(const QString& path, const std::stop_token& stop) {
    const QString mainPart = "xl/workbook.xml";
    const auto archive = Archive::open(path, stop);
    if (!archive) {
        return tl::unexpected(archive.error());
    }
    if (!archive->holds(mainPart)) {
        return failure(QObject::tr("it is a zip archive, but no xlsx workbook. Unpack it, or save it as xlsx or CSV."));
    }
    Workbook workbook;
    workbook.m_contents = std::make_shared<Contents>();
    Contents& book = *workbook.m_contents;
    book.archive = *archive;
    const auto parts = readRelatedParts(book);
    if (!parts) {
        return tl::unexpected(parts.error());
    }
    ZippedXml xml(book.archive, mainPart);
    while (xml.nextWithin()) {
        if (xml.is(u"workbookPr")) {
            book.countsFrom1904 = book.countsFrom1904 || QStringList{"1", "true"}.contains(xml.attribute(u"date1904"));
        } else if (xml.is(u"sheet") && parts->contains(xml.attribute(u"id"))) {
            const QString name = xml.attribute(u"name").simplified();
            book.partOfSheet.insert(name, parts->value(xml.attribute(u"id")));
            if (!xml.attribute(u"state").contains("hidden", Qt::CaseInsensitive)) {
                book.visibleSheets += name;
            }
        }
        if (std::max(book.partOfSheet.size(), book.visibleSheets.size()) > maxSheets) {
            return failure(QObject::tr("it has more than the limit of %1 sheets.").arg(maxSheets));
        }
    }
    if (xml.error() || book.visibleSheets.isEmpty()) {
        return tl::unexpected(xml.error().value_or(Error{QObject::tr("it has no sheet with cells.")}));
    }
    return workbook;
}

QStringList Workbook::sheets() const {
    return m_contents->visibleSheets;
}

Result<Lines> Workbook::linesOf(const QString& sheet) const {
    const QString part = m_contents->partOfSheet.value(columnNamed(sheet, m_contents->partOfSheet.keys()));
    if (part.isEmpty()) {
        return failure(QObject::tr("it has no sheet “%1”. Its sheets are %2.").arg(sheet, sheets().join(", ")));
    }
    return std::make_unique<SheetLines>(m_contents, part);
}

} // namespace pal::dataset
