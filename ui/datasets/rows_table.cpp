#include "ui/datasets/rows_table.h"

#include "ui/datasets/desk.h"
#include "ui/datasets/parts.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTableView>

namespace pal::ui {

RowsTable::RowsTable(Desk& desk, const char* name, RowsModel::Wording wording)
    : m_desk(desk), m_model(new RowsModel(desk.store, wording, this)), m_view(makeTable(name, tr("Rows"), m_model)),
      m_empty(makeEmptyState()) {
    m_empty->setObjectName(QString(name) + "Empty");
    addWidget(m_view);
    addWidget(m_empty);
    setFocusProxy(m_view);
    const QList<int> digits{8, 12, 0, 10, 10, 22, 6, 8, 9};
    for (int column = 0; column < RowsModel::Count; ++column) {
        m_view->setColumnWidth(column, digits.at(column) * fontMetrics().horizontalAdvance('0'));
    }
    m_view->horizontalHeader()->setSectionResizeMode(RowsModel::Question, QHeaderView::Stretch);
    m_view->installEventFilter(this);
    connect(m_view, &QTableView::doubleClicked, this, &RowsTable::open);
    // The selection follows the rows that are opened from the Solve page.
    connect(&desk, &Desk::rowRequested, this, [this](RunId id, int number) {
        if (const qsizetype row = m_model->numbers().indexOf(number); id == run() && row >= 0) {
            m_view->setCurrentIndex(m_model->index(static_cast<int>(row), 0));
        }
    });
    connect(m_model, &RowsModel::failed, &desk, &Desk::complainOfRows);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (!m_isChanging) {
            emit currentRowChanged();
        }
    });
}

int RowsTable::currentNumber() const {
    return m_model->numbers().value(m_view->currentIndex().row());
}

void RowsTable::showRows(RunId run, const QList<int>& numbers, Place place, const QString& ifNone) {
    const bool keeps = place == Place::Keep && run == m_model->run();
    const int number = currentNumber();
    const int row = std::max(0, m_view->currentIndex().row());
    const int scrolled = m_view->verticalScrollBar()->value();
    m_isChanging = true;
    m_model->show(run, numbers);
    // When the row has left the list, as after mending its label, the next takes its place.
    const qsizetype found = keeps ? numbers.indexOf(number) : 0;
    const auto next = static_cast<int>(found >= 0 ? found : std::min<qsizetype>(row, numbers.size() - 1));
    if (next != m_view->currentIndex().row()) {
        m_view->setCurrentIndex(m_model->index(next, 0));
        m_view->doItemsLayout();
    }
    m_view->verticalScrollBar()->setValue(keeps ? scrolled : 0);
    m_isChanging = false;
    m_empty->setText(ifNone);
    setCurrentWidget(numbers.isEmpty() && !ifNone.isEmpty() ? static_cast<QWidget*>(m_empty) : m_view);
    emit currentRowChanged();
}

void RowsTable::open() {
    if (currentNumber() != 0) {
        emit m_desk.rowRequested(run(), currentNumber());
    }
}

bool RowsTable::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress) {
        return QStackedWidget::eventFilter(watched, event);
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool isPlain = (key->modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    if (isPlain && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter)) {
        open();
        return true;
    }
    if (key->key() == Qt::Key_Home || key->key() == Qt::Key_End) {
        m_view->selectRow(key->key() == Qt::Key_Home ? 0 : m_model->rowCount() - 1);
        return true;
    }
    // The view's own search as one types would walk through every row.
    return !key->text().isEmpty() && key->text().front().isPrint() && !key->modifiers().testFlag(Qt::ControlModifier);
}

} // namespace pal::ui
