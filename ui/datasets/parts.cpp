#include "ui/datasets/parts.h"

#include "ui/widgets/actions.h"

#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QProxyStyle>
#include <QSplitter>
#include <QTableView>
#include <QToolButton>

#include <array>

namespace pal::ui {
namespace {

struct Look {
    const char* icon;
    Colour tint;
};

/// Fusion's own outline is lost on a dark palette.
class OutlinedBoxes final : public QProxyStyle {
public:
    OutlinedBoxes() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_IndicatorCheckBox) {
            painter->save();
            painter->setPen(colour(Colour::Faint));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
            painter->restore();
        }
    }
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

QSplitter* makeSplitter(const char* name, Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& parts) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(smallGap + 2);
    QVariantList shares;
    for (const auto& [part, share] : parts) {
        splitter->addWidget(part);
        shares << share;
    }
    splitter->setProperty("shares", shares);
    resetSplitter(*splitter);
    return splitter;
}

void resetSplitter(QSplitter& splitter) {
    // Sizes beyond what there is room for are taken as proportions.
    QList<int> sizes;
    for (const QVariant& share : splitter.property("shares").toList()) {
        sizes << share.toInt() * 100;
    }
    splitter.setSizes(sizes);
}

QToolButton* raisedButton(QAction* action) {
    QToolButton* button = buttonFor(action, true);
    button->setAutoRaise(false);
    return button;
}

QToolButton* menuButton(const QString& text, const QList<QAction*>& actions) {
    auto* button = new QToolButton;
    button->setText(text + ' ');
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    fillMenu(button->menu(), actions);
    return button;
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

void outlineCheckBoxes(QWidget* widget) {
    auto* style = new OutlinedBoxes;
    // The style has to outlast the widget, which uses it to the last.
    QObject::connect(widget, &QObject::destroyed, style, &QObject::deleteLater);
    widget->setStyle(style);
}

void emphasise(QWidget* widget, double scale) {
    QFont font = widget->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * scale);
    widget->setFont(font);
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
