#include "ui/datasets/parts.h"

#include "ui/widgets/actions.h"

#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QTableView>

#include <array>

namespace pal::ui {
namespace {

struct Look {
    const char* icon;
    Colour tint;
};

Look lookOf(Verdict verdict) {
    // In the order of Verdict.
    constexpr std::array<Look, 9> looks{{{"check-circle-fill", Colour::Pass},
                                         {"x-circle-fill", Colour::Fail},
                                         {"exclamation-triangle-fill", Colour::Warning},
                                         {"dash-circle", Colour::Muted},
                                         {"question-circle", Colour::Muted},
                                         {"bookmark", Colour::Muted},
                                         {"slash-circle", Colour::Warning},
                                         {"cloud-slash", Colour::Accent},
                                         {"hourglass-split", Colour::Faint}}};
    return looks.at(static_cast<std::size_t>(verdict));
}

} // namespace

Colour colourOf(Verdict verdict) {
    return lookOf(verdict).tint;
}

QIcon iconOf(Verdict verdict) {
    return icon(lookOf(verdict).icon, colourOf(verdict));
}

QTableView* makeTable(const char* name, const QString& accessibleName, QAbstractItemModel* model) {
    auto* table = new QTableView;
    table->setObjectName(name);
    table->setAccessibleName(accessibleName);
    table->setFrameShape(QFrame::NoFrame);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setItemDelegate(new QuietSelection(table));
    table->verticalHeader()->hide();
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + gap);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->setModel(model);
    return table;
}

void offerContextMenu(QWidget* widget, const QList<QAction*>& actions) {
    auto* menu = new QMenu(widget);
    fillMenu(menu, actions);
    widget->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(widget, &QWidget::customContextMenuRequested, menu, [widget, menu](QPoint at) {
        const auto* area = qobject_cast<QAbstractScrollArea*>(widget);
        menu->popup((area != nullptr ? area->viewport() : widget)->mapToGlobal(at));
    });
}

void QuietSelection::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem plain = option;
    plain.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus | QStyle::State_MouseOver);
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    if (selected) {
        painter->fillRect(option.rect, colour(Colour::StepFill));
    }
    plain.rect.adjust(index.column() == 0 ? smallGap + 1 : 0, 0,
                      index.column() + 1 == index.model()->columnCount() ? -smallGap : 0, 0);
    QStyledItemDelegate::paint(painter, plain, index);
    if (selected && index.column() == 0) {
        const int width = option.widget->hasFocus() ? smallGap : 2;
        painter->fillRect(QRect(option.rect.topLeft(), QSize(width, option.rect.height())), colour(Colour::Accent));
    }
}

} // namespace pal::ui
