#include "ui/result/datum_table.h"

#include "ui/result/datum_tree.h"
#include "ui/widgets/labels.h"

#include <QHeaderView>
#include <QSet>
#include <QTableView>

namespace pal::ui {
namespace {

/// Whether a list or a map can be spelled out in a cell.
bool isSmall(const Datum& cell) {
    constexpr std::size_t mostItems = 8;
    return cell.items.size() <= mostItems && std::ranges::all_of(cell.items, &Datum::isScalar);
}

class TableModel final : public QAbstractTableModel {
public:
    TableModel(std::shared_ptr<const Datum> rows, QStringList columns, QObject* parent)
        : QAbstractTableModel(parent), m_rows(std::move(rows)), m_columns(std::move(columns)) {}

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_rows->items.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const Datum* cell = m_rows->items[static_cast<std::size_t>(index.row())].find(m_columns[index.column()]);
        if (cell == nullptr) {
            return {};
        }
        switch (role) {
        case Qt::DisplayRole:
            return summaryOf(isSmall(*cell) ? Datum::ofText(toText(*cell)) : *cell);
        case Qt::ForegroundRole:
            return colour(cell->isScalar() && cell->kind != Datum::Kind::Null ? Colour::Text : Colour::Muted);
        case Qt::TextAlignmentRole:
            return static_cast<int>(
                Qt::AlignVCenter |
                (Datum::ofPlain(cell->text.left(64)).kind == Datum::Kind::Number ? Qt::AlignRight : Qt::AlignLeft));
        default:
            return {};
        }
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole
                   ? abridged(m_columns[section], 100)
                   : QAbstractTableModel::headerData(section, orientation, role);
    }

private:
    std::shared_ptr<const Datum> m_rows;
    QStringList m_columns;
};

} // namespace

QStringList columnsOf(const Datum& datum) {
    constexpr qsizetype maxColumns = 500;
    QStringList columns;
    QSet<QStringView> seen;
    for (const Datum& row : datum.items) {
        if (datum.kind != Datum::Kind::List || row.kind != Datum::Kind::Map || columns.size() > maxColumns) {
            return {};
        }
        for (const Datum& cell : row.items) {
            if (!seen.contains(cell.name)) {
                seen << cell.name;
                columns << cell.name;
            }
        }
    }
    return columns.size() > maxColumns ? QStringList() : columns;
}

QTableView* makeDatumTable(std::shared_ptr<const Datum> rows, const QStringList& columns) {
    auto* table = new QTableView;
    table->setObjectName("resultTable");
    table->setAccessibleName(DatumTree::tr("The result as a table"));
    table->setFrameShape(QFrame::NoFrame);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setAlternatingRowColors(true);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setCornerButtonEnabled(false);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + gap);
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QHeaderView* header = table->horizontalHeader();
    header->setResizeContentsPrecision(30);
    header->setMinimumSectionSize(table->fontMetrics().averageCharWidth() * 12);
    table->setModel(new TableModel(std::move(rows), columns, table));
    table->resizeColumnsToContents();
    for (int column = 0; column < header->count(); ++column) {
        header->resizeSection(column, std::min(header->sectionSize(column) + gap, 4 * header->minimumSectionSize()));
    }
    return table;
}

} // namespace pal::ui
