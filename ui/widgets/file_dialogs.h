#pragma once

#include <QString>

class QWidget;

namespace pal::ui {

/// A name typed without an ending gets that of `proposed`. Empty if the user cancels.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& proposed, const QString& filter);

} // namespace pal::ui
