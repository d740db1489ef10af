#pragma once

#include "core/eval/score.h"
#include "ui/theme/theme.h"

#include <QStyledItemDelegate>

class QAction;
class QTableView;

// What the parts of the Data sets page have in common.
namespace pal::ui {

Colour colourOf(Verdict verdict);
QIcon iconOf(Verdict verdict);

/// Marks the selection as the window's lists do, so that tinted icons and text stay readable on it.
class QuietSelection final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(gap, 0);
    }
};

/// Whole rows of one height, in a table that Tab leaves.
QTableView* makeTable(const char* name, const QString& accessibleName, QAbstractItemModel* model);
void offerContextMenu(QWidget* widget, const QList<QAction*>& actions);

} // namespace pal::ui
