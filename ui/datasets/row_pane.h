#pragma once

#include "core/eval/run.h"
#include "core/explain/divergence.h"
#include "ui/datasets/solution_pane.h"
#include "ui/datasets/when_done.h"

namespace pal::ui {

class Desk;

/// The selected row: its grade, its question, why it may be wrong, and what can be done about its label.
class RowPane : public Pane {
    Q_OBJECT

public:
    explicit RowPane(Desk& desk);

    /// For the caller to place beside this one.
    [[nodiscard]] SolutionPane* solutionPane() const { return m_solution; }
    /// Number 0 for none.
    void showRow(RunId run, int number);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void lineUp(const std::stop_token& unwanted);
    void fill();
    void enable();
    void correctLabel();
    void mark(RunId run, int number, const LabelMark& mark);

    Desk& m_desk;
    TextView* m_text;
    SolutionPane* m_solution;
    RunId m_run = 0;
    std::optional<RowDetail> m_row;
    Divergence m_divergence;
    LatestWork m_loading;
};

} // namespace pal::ui
