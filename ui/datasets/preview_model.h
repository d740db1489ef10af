#pragma once

#include "core/dataset/dataset.h"

#include <QAbstractTableModel>

namespace pal::ui {

/// A data set's first rows, as a run will get them or as the file has them.
class PreviewModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    void showRows(const DatasetPreview& preview, const QStringList& inputs);
    void showCells(const DatasetPreview& preview);

private:
    struct Line {
        QStringList cells;
        bool isBad = false;
    };

    void adopt(const QStringList& headings, const QList<Line>& lines);

    QStringList m_headings;
    QList<Line> m_lines;
};

} // namespace pal::ui
