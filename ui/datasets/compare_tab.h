#pragma once

#include "core/eval/comparison.h"
#include "ui/datasets/when_done.h"

#include <QWidget>

class QComboBox;
class QStackedLayout;

namespace pal::ui {

class Desk;
class RowsTable;
class SolutionPane;
class TextLabel;
class TextView;

/// The shown run beside another: what changed in the template, and which rows that fixed and broke.
class CompareTab : public QWidget {
    Q_OBJECT

public:
    explicit CompareTab(Desk& desk);

    /// The choice of the other run, which stands beside the tabs.
    [[nodiscard]] QWidget* tools() const { return m_tools; }
    /// 0 for the likeliest one.
    void compareWith(RunId before);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* buildResult();
    void listOthers();
    void compare();
    void showComparison(const Comparison& comparison);
    [[nodiscard]] RowPair currentPair() const;
    void showRow();

    Desk& m_desk;
    QWidget* m_tools = new QWidget;
    QComboBox* m_other;
    QStackedLayout* m_stack;
    TextLabel* m_empty;
    TextLabel* m_conclusion;
    TextLabel* m_reasoning;
    RowsTable* m_changed;
    TextView* m_diff;
    TextView* m_question;
    SolutionPane* m_before;
    SolutionPane* m_after;

    RunId m_chosen = 0;
    Comparison m_comparison;
    bool m_isComparing = false;
    bool m_isStale = false;
    LatestWork m_comparing;
    LatestWork m_loadingRow;
};

} // namespace pal::ui
