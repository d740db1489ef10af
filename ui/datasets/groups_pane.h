#pragma once

#include "core/eval/row.h"
#include "ui/widgets/pane.h"

class QTreeWidget;

namespace pal::ui {

class Desk;

/// The shown run's rows counted by result, by hint and by cause. Each group is a filter.
class GroupsPane : public Pane {
    Q_OBJECT

public:
    explicit GroupsPane(Desk& desk);

    struct Group {
        QString title;
        int rows = 0;
        std::optional<RowQuery> filter; ///< Nothing for a heading.
        QIcon sign;
    };

protected:
    void changeEvent(QEvent* event) override;

private:
    void fill();
    void showFilter();

    Desk& m_desk;
    QTreeWidget* m_list;
    QList<Group> m_groups;
    RowQuery m_filter;
    bool m_isFilling = false;
};

} // namespace pal::ui
