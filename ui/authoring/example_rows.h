#pragma once

#include "core/author/checker.h"

#include <QAbstractListModel>

namespace pal::ui {

/// The examples and their results. A row that is dragged is not moved here: that is asked for, as an edit of the text.
class ExampleRows : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// Rows that were there before stay, so the selection and the scroll position do too.
    void show(const QList<ExampleResult>& results);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    bool moveRows(const QModelIndex& from, int row, int count, const QModelIndex& to, int before) override;

signals:
    void moveRequested(int row, int toRow);

private:
    QList<ExampleResult> m_results;
};

} // namespace pal::ui
