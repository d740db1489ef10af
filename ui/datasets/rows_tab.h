#pragma once

#include "core/eval/row.h"
#include "core/eval/run.h"
#include "ui/datasets/when_done.h"

#include <QTimer>
#include <QWidget>

class QLineEdit;

namespace pal::ui {

class Desk;
class ElidedLabel;
class RowsTable;

/// The shown run's rows, filtered, searched and sorted, above the one that is selected.
class RowsTab : public QWidget {
    Q_OBJECT

public:
    explicit RowsTab(Desk& desk);

    /// The count and the search field, which stand beside the tabs.
    [[nodiscard]] QWidget* tools() const { return m_tools; }
    void search();

private:
    void buildTools();
    void load(bool keepPlace);

    Desk& m_desk;
    RowsTable* m_table;
    QWidget* m_tools = new QWidget;
    ElidedLabel* m_count;
    QLineEdit* m_search;
    RowQuery m_query;
    QString m_filterTitle;
    bool m_isLoading = false;
    bool m_isStale = false;
    QTimer m_rest;
    LatestWork m_loading;
};

} // namespace pal::ui
