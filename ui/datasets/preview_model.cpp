#include "ui/datasets/preview_model.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/labels.h"

namespace pal::ui {

int PreviewModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_lines.size());
}

int PreviewModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
}

QVariant PreviewModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    constexpr qsizetype shownAtEachEnd = 200;
    const Line& line = m_lines.at(index.row());
    const QString cell = line.cells.value(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return (cell.size() > 2 * shownAtEachEnd ? cell.first(shownAtEachEnd) + "…" + cell.last(shownAtEachEnd) : cell)
            .simplified();
    case Qt::ToolTipRole:
        return plainToolTip(cell);
    case Qt::ForegroundRole:
        return colour(line.isBad ? Colour::Fail : index.column() == 0 ? Colour::Muted : Colour::Text);
    case Qt::DecorationRole:
        return line.isBad && index.column() == 1 ? icon("exclamation-triangle-fill", Colour::Fail) : QVariant();
    default:
        return {};
    }
}

QVariant PreviewModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole
               ? abridged(m_headings.value(section), 60).simplified()
               : QVariant();
}

void PreviewModel::showRows(const DatasetPreview& preview, const QStringList& inputs) {
    QList<Line> lines;
    for (const Row& row : preview.rows) {
        QStringList cells{QString::number(row.number), row.problem.isEmpty() ? row.question() : row.problem};
        for (const QString& name : inputs) {
            cells << row.inputs.value(name);
        }
        lines.append({cells << (row.label ? row.label->values.join(tr(" or ")) : QString()), !row.problem.isEmpty()});
    }
    adopt(QStringList{tr("Row"), tr("Question")} << inputs << tr("Label"), lines);
}

void PreviewModel::showCells(const DatasetPreview& preview) {
    QList<Line> lines;
    for (const QStringList& cells : preview.cells) {
        lines.append({QStringList{QString::number(lines.size() + 1)} + cells});
    }
    adopt(QStringList{tr("Row")} + preview.layout.columns, lines);
}

void PreviewModel::adopt(const QStringList& headings, const QList<Line>& lines) {
    beginResetModel();
    m_headings = headings;
    m_lines = lines;
    endResetModel();
}

} // namespace pal::ui
