#include "ui/widgets/row_list.h"

#include "ui/theme/theme.h"

#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTabBar>

namespace pal::ui {
namespace {

class RowDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {1, 2 * option.fontMetrics.height() + smallGap + 2};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, colour(Colour::StepFill));
            const int barWidth = option.state.testFlag(QStyle::State_HasFocus) ? smallGap : 2;
            painter->fillRect(QRect(option.rect.topLeft(), QSize(barWidth, option.rect.height())),
                              colour(Colour::Accent));
        }
        const int lineHeight = option.fontMetrics.height();
        QRect room = option.rect.adjusted(gap, 3, -gap, 0);
        room.setHeight(lineHeight);
        const auto write = [&](const QString& text, const QFont& font, Colour tint, const QRect& at,
                               int alignment = Qt::AlignLeft) {
            painter->setFont(font);
            painter->setPen(colour(tint));
            painter->drawText(at, alignment | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, at.width()));
        };

        if (const QVariant gutter = index.data(GutterRole); gutter.isValid()) {
            const int width = std::max(2 * option.fontMetrics.horizontalAdvance('9'),
                                       option.fontMetrics.horizontalAdvance(gutter.toString())) +
                              2;
            write(gutter.toString(), option.font, Colour::Muted, {room.topLeft(), QSize(width, lineHeight)},
                  Qt::AlignRight);
            room.setLeft(room.left() + width + gap);
        }
        constexpr int maxIndent = 6;
        room.setLeft(room.left() + std::min(index.data(IndentRole).toInt(), maxIndent) * largeGap);
        if (const auto sign = index.data(Qt::DecorationRole).value<QIcon>(); !sign.isNull()) {
            sign.paint(painter, {room.left(), option.rect.top(), lineHeight, option.rect.height()});
            room.setLeft(room.left() + lineHeight + gap);
        }
        const QString text = index.data().toString();
        const QString tag = index.data(TagRole).toString();
        const bool isCode = index.data(IsCodeRole).toBool();
        const bool ahead = index.data(IsAheadRole).toBool();
        write(tag, option.font, Colour::Muted, room, Qt::AlignRight);
        write(text.section('\n', 0, 0), isCode ? codeFont(option.font) : option.font,
              ahead ? Colour::Muted : Colour::Text,
              room.adjusted(0, 0, tag.isEmpty() ? 0 : -option.fontMetrics.horizontalAdvance(tag) - gap, 0));
        write(text.section('\n', 1), option.font, isCode && !ahead ? Colour::Accent : Colour::Muted,
              room.translated(0, lineHeight));
        painter->restore();
    }
};

/// Fusion's own selected tab hardly stands out on a dark palette.
class MarkedTabs final : public QTabBar {
protected:
    void paintEvent(QPaintEvent* event) override {
        QTabBar::paintEvent(event);
        const QRect tab = tabRect(currentIndex());
        QPainter(this).fillRect(tab.left() + 1, tab.bottom() - 1, tab.width() - 2, 2, colour(Colour::Accent));
    }
};

} // namespace

QListView* makeRowList(const char* name, const QString& accessibleName, QAbstractItemModel* model) {
    auto* list = new QListView;
    list->setObjectName(name);
    list->setAccessibleName(accessibleName);
    list->setFrameShape(QFrame::NoFrame);
    list->setUniformItemSizes(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setItemDelegate(new RowDelegate(list));
    list->setModel(model);
    return list;
}

QTabBar* makeTabs(const char* name, const QStringList& titles) {
    auto* tabs = new MarkedTabs;
    tabs->setObjectName(name);
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setUsesScrollButtons(false);
    for (const QString& title : titles) {
        tabs->addTab(title);
    }
    return tabs;
}

} // namespace pal::ui
