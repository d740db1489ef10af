#pragma once

#include "ui/widgets/message_bar.h"
#include "ui/widgets/text_view.h"

#include <QDialog>
#include <QStandardItemModel>

class QDialogButtonBox;
class QListView;
class QVBoxLayout;

namespace pal::ui {

/// A list of two-line rows beside the details of the selected one, and a button that takes it. It deletes itself.
/// Its parts are named after it: NAMEList, NAMEDetails and NAMEMessage.
class PickerDialog : public QDialog {
    Q_OBJECT

public:
    PickerDialog(const QByteArray& name, const QString& title, const QString& takeText, QWidget* parent);

protected:
    virtual void showRow(int row) = 0;
    virtual void take(int row) = 0;

    /// The first row is selected as it is added.
    void addRow(const QString& firstLine, const QString& secondLine, const QString& tag = {}, const QIcon& sign = {});
    /// -1 without one.
    [[nodiscard]] int currentRow() const;
    void showCurrent();

    QVBoxLayout* const m_column;
    QStandardItemModel* const m_rows;
    QListView* const m_list;
    TextView* const m_details;
    MessageBar* const m_message;
    QDialogButtonBox* const m_buttons;
    QPushButton* const m_take;
};

} // namespace pal::ui
