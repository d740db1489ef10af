#pragma once

#include "ui/datasets/rows_model.h"

#include <QStackedWidget>

class QTableView;

namespace pal::ui {

class Desk;
class TextLabel;

/// A table of a run's rows that keeps its place while they change, and says so when there are none.
class RowsTable : public QStackedWidget {
    Q_OBJECT

public:
    RowsTable(Desk& desk, const char* name, RowsModel::Wording wording);

    enum class Place : std::uint8_t { Keep, Top };
    void showRows(RunId run, const QList<int>& numbers, Place place, const QString& ifNone);

    [[nodiscard]] QTableView& view() const { return *m_view; }
    [[nodiscard]] RunId run() const { return m_model->run(); }
    /// 0 for none.
    [[nodiscard]] int currentNumber() const;

signals:
    /// Another row, or the same one after a change.
    void currentRowChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open();

    Desk& m_desk;
    RowsModel* m_model;
    QTableView* m_view;
    TextLabel* m_empty;
    bool m_isChanging = false;
};

} // namespace pal::ui
