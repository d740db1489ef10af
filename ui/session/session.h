#pragma once

#include "core/store/workspace.h"
#include "ui/session/edit_runner.h"
#include "ui/session/playback.h"
#include "ui/session/solver.h"

namespace pal::ui {

/// All that the panes show. They observe this and never each other.
class Session : public QObject {
    Q_OBJECT

public:
    Sandbox sandbox;
    TemplateDocument document;
    AttemptList attempts;
    Playback playback{attempts};
    Solver solver{attempts, sandbox};
    EditRunner edits{attempts, sandbox, document};

    [[nodiscard]] const Inputs& inputs() const { return m_inputs; }
    void setInput(const QString& name, const QString& value);
    [[nodiscard]] const ModelChoice& modelChoice() const { return m_modelChoice; }
    void chooseModel(const ModelChoice& choice);

    /// Asks the model, or signals what stands in the way.
    void run();
    void stop();
    [[nodiscard]] bool isBusy() const { return solver.isBusy() || edits.isBusy(); }

    [[nodiscard]] Workspace workspace() const;
    /// Fails only if the template's file has gone; all else is restored even then.
    Result<> restore(const Workspace& workspace);

signals:
    void inputsChanged();
    void modelChoiceChanged();
    void runRequested();
    void inputRefused(const QString& message);
    void templateRefused();
    void downloadNeeded(const pal::HubModel& model);

private:
    Inputs m_inputs;
    ModelChoice m_modelChoice;
};

} // namespace pal::ui
