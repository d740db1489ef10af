#pragma once

#include <QSplitter>

namespace pal::ui {

/// Its parts start with these shares of the room.
QSplitter* makeSplitter(const char* name, Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& parts);
void resetSplitter(QSplitter& splitter);

} // namespace pal::ui
