#include "ui/widgets/picker_dialog.h"

#include "ui/widgets/row_list.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QListView>
#include <QPushButton>
#include <QSplitter>

namespace pal::ui {

PickerDialog::PickerDialog(const QByteArray& name, const QString& title, const QString& takeText, QWidget* parent)
    : QDialog(parent), m_column(new QVBoxLayout(this)), m_rows(new QStandardItemModel(this)),
      m_list(makeRowList((name + "List").constData(), title, m_rows)),
      m_details(new TextView((name + "Details").constData(), tr("Details"))),
      m_message(new MessageBar((name + "Message").constData())),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Close)),
      m_take(m_buttons->addButton(takeText, QDialogButtonBox::AcceptRole)) {
    setObjectName(name + "Dialog");
    setWindowTitle(title);
    setWindowModality(Qt::WindowModal);
    setAttribute(Qt::WA_DeleteOnClose);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->setFrameShape(QFrame::StyledPanel);
    m_details->setFrameShape(QFrame::StyledPanel);
    m_details->setTabChangesFocus(true);
    m_take->setEnabled(false);
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(m_list);
    halves->addWidget(m_details);
    halves->setSizes({4000, 6000});
    m_column->addWidget(halves, 1);
    m_column->addWidget(m_message);
    m_column->addWidget(m_buttons);
    m_buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    m_take->setDefault(true);
    resize(fontMetrics().averageCharWidth() * 140, fontMetrics().height() * 34);

    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &PickerDialog::showCurrent);
    connect(m_list, &QListView::doubleClicked, m_take, &QPushButton::click);
    connect(m_buttons, &QDialogButtonBox::accepted, this, [this] { take(currentRow()); });
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void PickerDialog::addRow(const QString& firstLine, const QString& secondLine, const QString& tag, const QIcon& sign) {
    constexpr qsizetype maxCharacters = 300;
    auto* item = new QStandardItem(sign, firstLine.left(maxCharacters).simplified() + '\n' +
                                             secondLine.left(maxCharacters).simplified());
    item->setData(tag, TagRole);
    m_rows->appendRow(item);
    if (m_rows->rowCount() == 1) {
        m_list->setCurrentIndex(item->index());
    }
}

int PickerDialog::currentRow() const {
    return m_list->currentIndex().row();
}

void PickerDialog::showCurrent() {
    m_take->setEnabled(currentRow() >= 0);
    currentRow() >= 0 ? showRow(currentRow()) : m_details->setRuns({});
}

} // namespace pal::ui
