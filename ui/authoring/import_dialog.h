#pragma once

#include "core/exchange/exchange.h"
#include "ui/widgets/picker_dialog.h"

#include <QCoroTask>

namespace pal::ui {

/// The prompts in another tool's file, each as it would be imported, with what would be left behind.
class ImportDialog : public PickerDialog {
    Q_OBJECT

public:
    ImportDialog(const QString& path, QWidget* parent);

signals:
    void chosen(const QString& templateText);

protected:
    void showRow(int row) override;
    void take(int row) override;

private:
    QCoro::Task<> read(QString path);

    TextView* m_losses;
    QList<Converted> m_found;
};

} // namespace pal::ui
