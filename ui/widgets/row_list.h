#pragma once

#include <QStringList>

class QAbstractItemModel;
class QListView;
class QTabBar;

namespace pal::ui {

/// What a list of two-line rows reads from its model, besides the two lines of Qt::DisplayRole and Qt::DecorationRole.
enum RowRole : std::uint16_t {
    GutterRole = Qt::UserRole, ///< Short text before the row, such as a line number.
    TagRole,                   ///< Quiet text at the end of the first line.
    IndentRole,
    IsCodeRole,  ///< The first line is Python.
    IsAheadRole, ///< It comes after the present step.
};

QListView* makeRowList(const char* name, const QString& accessibleName, QAbstractItemModel* model);
/// Tabs that fit in a pane's header.
QTabBar* makeTabs(const char* name, const QStringList& titles);

} // namespace pal::ui
