#include "core/answer/document/builder.h"

#include "core/answer/plain_text.h"

#include <QObject>
#include <QScopeGuard>
#include <QSet>
#include <csv.h>

#include <utility>

namespace pal::document {
namespace {

/// Gathers libcsv's rows, so that nothing is thrown through it.
struct Gathered {
    QList<QStringList> rows;
    QStringList cells;

    static void addCell(void* text, std::size_t size, void* self) {
        static_cast<Gathered*>(self)->cells
            << QString::fromUtf8(static_cast<char*>(text), static_cast<qsizetype>(size));
    }
    static void endRow(int /*terminator*/, void* self) {
        auto& gathered = *static_cast<Gathered*>(self);
        gathered.rows << std::exchange(gathered.cells, {});
    }
};

class Table {
public:
    explicit Table(Builder& builder) : m_builder(builder) {}

    void add(const QStringList& cells) {
        if (++rowsRead == 1) {
            return setColumns(cells);
        }
        if (cells.size() != m_columns.size()) {
            throw Unreadable{QObject::tr("row %1 has %2 cells, and the heading in row 1 has %3")
                                 .arg(rowsRead)
                                 .arg(cells.size())
                                 .arg(m_columns.size())};
        }
        m_builder.open(Datum::Kind::Map);
        for (qsizetype column = 0; column < cells.size(); ++column) {
            m_builder.name(m_columns[column]);
            m_builder.add(Datum::ofText(cells[column]));
        }
        m_builder.close();
    }

    qsizetype rowsRead = 0;

private:
    void setColumns(const QStringList& names) {
        QSet<QString> seen;
        for (const QString& name : names) {
            if (seen.contains(name)) {
                throw Unreadable{QObject::tr("the heading names the column %1 twice").arg(answer::quoted(name))};
            }
            seen << name;
        }
        m_columns = names;
    }

    Builder& m_builder;
    QStringList m_columns;
};

} // namespace

void readCsv(const QString& text, Builder& builder) {
    constexpr qsizetype pieceBytes = 64 << 10;
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const auto freeParser = qScopeGuard([&] { csv_free(&parser); });
    csv_set_space_func(&parser, [](unsigned char) { return 0; });
    csv_set_blk_size(&parser, pieceBytes);

    const QByteArray bytes = text.toUtf8();
    Gathered gathered;
    Table table(builder);
    builder.open(Datum::Kind::List);
    for (qsizetype at = 0; at < bytes.size(); at += pieceBytes) {
        const auto size = static_cast<std::size_t>(std::min(pieceBytes, bytes.size() - at));
        const bool isSound =
            csv_parse(&parser, bytes.constData() + at, size, Gathered::addCell, Gathered::endRow, &gathered) == size &&
            (at + pieceBytes < bytes.size() || csv_fini(&parser, Gathered::addCell, Gathered::endRow, &gathered) == 0);
        for (const QStringList& cells : std::exchange(gathered.rows, {})) {
            table.add(cells);
        }
        if (!isSound) {
            throw Unreadable{QObject::tr("row %1 has a stray or unclosed quotation mark").arg(table.rowsRead + 1)};
        }
    }
    builder.close();
}

} // namespace pal::document
