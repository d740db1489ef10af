#pragma once

#include "core/eval/variant_run.h"
#include "ui/datasets/chores.h"
#include "ui/datasets/data_actions.h"
#include "ui/datasets/run_driver.h"
#include "ui/datasets/run_list.h"

class QSettings;

namespace pal::ui {

class Session;

/// All that the parts of the Data sets page show. They observe this, as the five panes observe the session.
class Desk : public QObject {
    Q_OBJECT

public:
    Desk(Session& windowSession, QSettings& windowSettings, DataActions& menu, MessageBar& bar);

    Session& session;
    QSettings& settings;
    DataActions& actions;
    RunStore store;
    RunList runs{store};
    RunDriver driver{store};
    Chores chores;
    int jobs = 0; ///< Requests at once, as last set for a new run; 0 for each model's default.
    bool isOptimising = false;

    /// Runs know a template by its name alone, so the window remembers which file that was.
    QString nameFor(const QString& templateOrigin);
    [[nodiscard]] QString originOf(const QString& templateName) const;
    /// With the template in the editor in place of its own.
    [[nodiscard]] Result<RunSettings> withEditorTemplate(RunSettings run);

    [[nodiscard]] bool canStart() const { return m_isShown && !driver.isBusy() && !chores.isBusy(); }
    void start(const Plan& plan);
    void repeat(RunId id, const RunSettings& run, Repeat which);
    /// When it ends the comparison opens, unless another run is being looked at.
    void repeatAndCompare(RunId id, const VariedRun& varied);
    void resume(const Run& run);
    /// Offers to download a model that is missing, and goes on once it is there.
    void whenModelsAreHere(const QList<RunSettings>& planned, const std::function<void()>& then);
    void showComparison(RunId before, RunId after);

    /// Says why rows could not be read, unless it is that their run has just been deleted.
    void complainOfRows(const QString& message);

    /// Commands for a page that is not shown are off, so that its keys are free.
    void setShown(bool shown);
    [[nodiscard]] bool isShown() const { return m_isShown; }

signals:
    /// What can be done may have changed.
    void stateChanged();
    void comparisonRequested(pal::RunId before);
    void filterRequested(const pal::RowQuery& filter, const QString& title);
    void rowRequested(pal::RunId run, int number);
    void pageRequested();
    void templateMade(const QString& path);

private:
    void claimRepeat(RunId id, const RunSettings& run, Repeat which, const std::function<void(const Claim&)>& then);
    void drive(const QList<Claim>& claims, const QList<RunSettings>& planned, RunId baseline = 0);
    void conclude(const QList<Run>& ended);

    bool m_isShown = false;
    RunId m_baseline = 0;
    bool m_opensComparison = false;
    QVariantMap m_origins;
    LatestWork m_complaint;
};

} // namespace pal::ui
