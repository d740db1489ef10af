#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>

namespace pal::ui {

QString askWhereToSave(QWidget* parent, const QString& title, const QString& proposed, const QString& filter) {
    QFileDialog dialog(parent, title, proposed, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(proposed).suffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace pal::ui
