#include "ui/datasets/rows_tab.h"

#include "core/eval/wording.h"
#include "ui/datasets/desk.h"
#include "ui/datasets/parts.h"
#include "ui/datasets/row_pane.h"
#include "ui/datasets/rows_table.h"
#include "ui/widgets/splitter.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QSplitter>
#include <QTableView>

namespace pal::ui {

RowsTab::RowsTab(Desk& desk)
    : m_desk(desk), m_table(new RowsTable(desk, "rows", RowsModel::Wording::Verdicts)), m_count(new ElidedLabel),
      m_search(new QLineEdit) {
    auto* row = new RowPane(desk);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(makeSplitter(
        "rowsSplitter", Qt::Vertical,
        {{m_table, 52},
         {makeSplitter("rowDetailSplitter", Qt::Horizontal, {{row, 43}, {row->solutionPane(), 57}}), 48}}));
    setFocusProxy(m_table);
    buildTools();
    offerContextMenu(&m_table->view(), desk.actions.onRow());

    QHeaderView* header = m_table->view().horizontalHeader();
    header->setSortIndicator(RowsModel::Number, Qt::AscendingOrder);
    header->setSortIndicatorShown(true);
    // A click on a heading only sorts. Selecting its column would walk through every row.
    disconnect(header, &QHeaderView::sectionPressed, &m_table->view(), nullptr);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this](int section, Qt::SortOrder order) {
        m_query.order = RowQuery::Order(section);
        m_query.descending = order == Qt::DescendingOrder;
        load(false);
    });
    connect(&desk, &Desk::filterRequested, this, [this](const RowQuery& filter, const QString& title) {
        m_query.verdicts = filter.verdicts;
        m_query.cause = filter.cause;
        m_query.hint = filter.hint;
        m_filterTitle = filter == RowQuery() ? QString() : title;
        load(false);
    });
    connect(m_table, &RowsTable::currentRowChanged, row,
            [this, row] { row->showRow(m_table->run(), m_table->currentNumber()); });
    connect(&desk.runs, &RunList::currentChanged, this, [this] {
        m_table->showRows(m_desk.runs.currentId(), {}, RowsTable::Place::Top, {});
        load(false);
    });

    // A run under way reports far more often than its rows are worth reading again.
    m_rest.setInterval(400);
    m_rest.setSingleShot(true);
    const auto catchUp = [this] {
        if (m_isStale && !m_isLoading && !m_rest.isActive()) {
            load(true);
        }
    };
    connect(&m_rest, &QTimer::timeout, this, catchUp);
    connect(&desk.runs, &RunList::currentUpdated, this, [this, catchUp] {
        m_isStale = true;
        catchUp();
    });
}

void RowsTab::buildTools() {
    m_count->setObjectName("rowCount");
    m_count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_search->setObjectName("rowSearch");
    m_search->setPlaceholderText(tr("Search questions, answers and labels"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(fontMetrics().averageCharWidth() * 42);
    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins({});
    tools->setSpacing(gap);
    tools->addWidget(m_count, 1);
    tools->addWidget(m_search);
    connect(m_search, &QLineEdit::returnPressed, m_table, qOverload<>(&QWidget::setFocus));
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_query.text = text.trimmed();
        load(false);
    });
}

void RowsTab::search() {
    m_search->setFocus();
    m_search->selectAll();
}

void RowsTab::load(bool keepPlace) {
    const RunId id = m_desk.runs.currentId();
    // The store answers in turn, so a query for each letter typed would make the last one wait for them all.
    if (m_isLoading || id == 0) {
        return;
    }
    m_isLoading = true;
    m_isStale = false;
    whenDone(m_desk.store.rowNumbers(id, m_query), m_loading.begin(),
             [this, id, keepPlace, query = m_query](const Result<QList<int>>& numbers) {
                 m_isLoading = false;
                 const Run* run = m_desk.runs.current();
                 if (run == nullptr || run->id != id || query != m_query) {
                     load(false);
                     return;
                 }
                 m_rest.start();
                 if (!numbers) {
                     m_desk.complainOfRows(numbers.error().message);
                     return;
                 }
                 const QString count = tr("%1 of %2 rows").arg(countText(numbers->size()), countText(run->score.total));
                 m_count->setText(m_filterTitle.isEmpty() ? count : m_filterTitle + ": " + count);
                 m_table->showRows(id, *numbers, keepPlace ? RowsTable::Place::Keep : RowsTable::Place::Top,
                                   query.text.isEmpty() ? tr("No row is in this group.")
                                                        : tr("No row here holds “%1”.").arg(abridged(query.text, 80)));
             });
}

} // namespace pal::ui
