#pragma once

#include "core/debug/inspect.h"
#include "ui/session/playback.h"

#include <QTreeWidget>

namespace pal::ui {

/// The variables at the present step, as a tree. Items load when opened, and what is open stays so from step to step.
class VariablesView : public QTreeWidget {
    Q_OBJECT

public:
    explicit VariablesView(const Playback& playback);

    /// Shows this call's variables in place of the innermost one's, until the step changes.
    void showCall(std::size_t depth);

signals:
    void valueChosen(const pal::debug::ValuePath& path, const QString& name);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Node;

    void rebuild(std::optional<std::size_t> depth = {});
    void addFrame(std::uint32_t depth, QTreeWidgetItem* parent);
    QTreeWidgetItem* addGroup(QTreeWidgetItem* parent, const QString& title);
    void addValue(QTreeWidgetItem* parent, const debug::ValuePath& path, const QString& label, trace::ValueRef value);
    void addItems(Node& node);
    void reopen(QTreeWidgetItem* item);
    void fitNames();

    const Playback& m_playback;
    QHash<QString, bool> m_open;
};

} // namespace pal::ui
