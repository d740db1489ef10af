#pragma once

#include "core/eval/estimate.h"
#include "ui/datasets/when_done.h"
#include "ui/widgets/pane.h"

#include <QPointer>
#include <QTimer>

class QCheckBox;
class QPushButton;
class QSpinBox;

namespace pal::ui {

class DataPane;
class Desk;
class ModelsDialog;
class TextView;
class TickList;

/// Chooses the templates, the models and the settings of a new run, says what it may take, and starts it.
class PlanPane : public Pane {
    Q_OBJECT

public:
    PlanPane(Desk& desk, DataPane& data);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* buildChoices();
    QLayout* buildSettings();
    void addTemplate();
    void addModel();
    void offerModel(const ModelChoice& model, bool ticked);
    void setCheck(const QString& check);

    [[nodiscard]] Result<QList<RunSettings>> chosenTemplates() const;
    [[nodiscard]] Result<Plan> plan(const std::stop_token& stop = {}) const;
    void reconsider();
    void estimate();
    void showEstimates(const QList<Estimate>& estimates);
    void enable();
    void start();
    void optimise();
    /// So that the next start of the window offers the same.
    void remember() const;

    Desk& m_desk;
    DataPane& m_data;
    TickList* m_templates;
    TickList* m_models;
    QSpinBox* m_limit;
    QSpinBox* m_jobs;
    QCheckBox* m_askAgain;
    QPushButton* m_grading;
    TextView* m_estimate;
    ModelsDialog* m_modelsDialog = nullptr;
    QPointer<QWidget> m_optimiser;
    QString m_check;
    QTimer m_pause;
    LatestWork m_estimating;
};

} // namespace pal::ui
