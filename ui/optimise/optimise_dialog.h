#pragma once

#include "core/optimise/optimise.h"
#include "ui/models/latest_work.h"
#include "ui/optimise/goal_form.h"

#include <QDialog>

class QDialogButtonBox;
class QProgressBar;
class QPushButton;
class QVBoxLayout;

namespace pal::ui {

class Desk;
class ElidedLabel;
class MessageBar;

/// One optimisation, from its settings to the review of its result. The window stays usable beside it.
class OptimiseDialog : public QDialog {
    Q_OBJECT

public:
    OptimiseDialog(Desk& desk, const Subject& subject, QWidget* parent);

    /// While it works, this cancels the work and leaves the dialog open.
    void reject() override;

private:
    QCoro::Task<> start(bool fresh);
    void setBusy(bool busy);
    void showProgress(const QString& doing, const Bill& paid, const Bill& budget);
    void review(const Optimised& result);
    void saveAndOpen(const QString& text);

    Desk& m_desk;
    const QString m_templateName;
    QVBoxLayout* m_column;
    QWidget* m_setup = new QWidget;
    GoalForm* m_form;
    QProgressBar* m_bar;
    ElidedLabel* m_doing;
    MessageBar* m_message;
    QDialogButtonBox* m_buttons;
    QPushButton* m_start;
    LatestWork m_work;
    LatestWork m_life;
    const std::stop_token m_gone = m_life.begin();
};

} // namespace pal::ui
