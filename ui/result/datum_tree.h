#pragma once

#include "core/answer/document/datum.h"

#include <QTreeWidget>

#include <memory>

namespace pal::ui {

/// A scalar's text, cut short, or how many items there are.
QString summaryOf(const Datum& datum);

/// A document as a tree. Rows are made as they are opened, and long lists come in ranges, so any size opens at once.
class DatumTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit DatumTree(std::shared_ptr<const Datum> root);

signals:
    void pathChosen(const QString& path);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Row;

    void addItems(Row& row);
    void openFirstLevels();

    std::shared_ptr<const Datum> m_root;
};

} // namespace pal::ui
