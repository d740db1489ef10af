#pragma once

#include "core/model/model_download.h"
#include "core/solve/recording.h"
#include "ui/session/attempt_list.h"

#include <QTimer>

namespace pal::ui {

/// Asks the chosen model, and puts each attempt in the list as it goes. One question at a time.
class Solver : public QObject {
    Q_OBJECT

public:
    Solver(AttemptList& attempts, Sandbox& sandbox);
    ~Solver() override;

    /// `source` is what the problem was posed from. It replaces the model's earlier attempts.
    void ask(const Problem& problem, const Recording& source, const ModelChoice& choice);
    /// Shows a recorded solution, running its programs again.
    void replay(const Recording& recording);
    /// Then signals `downloaded` or `failed`, unless it was stopped.
    void download(const HubModel& model);
    void stop();

    [[nodiscard]] bool isBusy() const { return m_busy; }
    /// The solution in the list.
    [[nodiscard]] const std::optional<Recording>& recording() const { return m_recording; }

signals:
    void busyChanged();
    void statusChanged(const QString& status);
    /// For a cause that is not the program's fault.
    void failed(const QString& message);
    void downloadProgressed(qint64 done, qint64 total);
    void downloaded();

private:
    std::stop_token begin();
    void end(const QString& status);
    QCoro::Task<> openAndSolve(Problem problem, Recording source, ModelChoice choice);
    QCoro::Task<> solveWith(Problem problem, std::shared_ptr<Model> model, std::stop_token stop);
    QCoro::Task<> fetch(HubModel model);
    SolveListener listener(const Problem& problem, const QString& author);
    void showPartialReply();

    AttemptList& m_attempts;
    Sandbox& m_sandbox;
    std::stop_source m_stop;
    int m_run = 0; ///< Counts runs, so that one which was replaced can tell.
    bool m_busy = false;
    bool m_showsRecording = false;
    std::optional<Recording> m_recording;
    ModelChoice m_openChoice;
    std::shared_ptr<Model> m_openModel;

    int m_entry = 0; ///< The attempt under way.
    LeadIn m_leadIn;
    QString m_partialReply;
    QTimer m_streamPace;
};

} // namespace pal::ui
