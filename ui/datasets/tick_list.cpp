#include "ui/datasets/tick_list.h"

#include "ui/widgets/actions.h"

namespace pal::ui {

TickList::TickList(const char* name, const QString& accessibleName) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setSpacing(1);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTextElideMode(Qt::ElideMiddle);
    offer({}, {}, {}, true);
    connect(this, &QListWidget::itemChanged, this, &TickList::changed);
}

void TickList::setPresent(const QString& title) {
    item(0)->setText(title);
    item(0)->setToolTip(plainToolTip(title));
}

void TickList::offer(const QVariant& key, const QString& title, const QString& toolTip, bool ticked) {
    int row = 0;
    while (row < count() && item(row)->data(Qt::UserRole) != key) {
        ++row;
    }
    if (row == count()) {
        auto* added = new QListWidgetItem(title);
        added->setData(Qt::UserRole, key);
        added->setToolTip(plainToolTip(toolTip));
        added->setCheckState(Qt::Unchecked);
        addItem(added);
    }
    if (ticked) {
        item(row)->setCheckState(Qt::Checked);
        scrollToItem(item(row));
    }
}

QVariantList TickList::ticked() const {
    QVariantList keys;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->checkState() == Qt::Checked) {
            keys << item(row)->data(Qt::UserRole);
        }
    }
    return keys;
}

} // namespace pal::ui
