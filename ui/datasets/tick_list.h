#pragma once

#include <QListWidget>

namespace pal::ui {

/// Things to tick, each known by a key. The first, whose key is null, stands for the window's present one.
class TickList : public QListWidget {
    Q_OBJECT

public:
    TickList(const char* name, const QString& accessibleName);

    void setPresent(const QString& title);
    /// Does not add a key twice.
    void offer(const QVariant& key, const QString& title, const QString& toolTip, bool ticked);
    [[nodiscard]] QVariantList ticked() const;

signals:
    void changed();
};

} // namespace pal::ui
