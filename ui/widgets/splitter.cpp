#include "ui/widgets/splitter.h"

#include "ui/theme/theme.h"

#include <QVariant>

namespace pal::ui {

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

} // namespace pal::ui
