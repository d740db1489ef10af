#pragma once

#include "core/model/model_download.h"
#include "core/solve/recording.h"
#include "core/store/reply_cache.h"
#include "ui/session/attempt_list.h"
#include "ui/session/chosen_model.h"

#include <QTimer>

namespace pal::ui {

/// Asks the chosen model, and puts each attempt in the list as it goes. One question at a time.
class Solver : public QObject {
    Q_OBJECT

public:
    Solver(AttemptList& attempts, Sandbox& sandbox, ChosenModel& model);
    ~Solver() override;

    /// `source` is what the problem was posed from. It replaces the model's earlier attempts.
    QCoro::Task<> ask(Problem problem, Recording source, CacheUse cache);
    /// Shows a recorded solution, running its programs again.
    void replay(const Recording& recording);
    /// Takes the solution out of the list.
    void forget();
    /// Then signals `downloaded` or `failed`, unless it was stopped.
    QCoro::Task<> download(HubModel model);
    void stop();

    [[nodiscard]] bool isBusy() const { return m_busy; }
    /// The solution in the list.
    [[nodiscard]] const std::optional<Recording>& recording() const { return m_recording; }

signals:
    void busyChanged();
    void statusChanged(const QString& status);
    /// The model gave at least one whole reply.
    void solved(const pal::Recording& recording, const pal::Solution& solution);
    /// For a cause that is not the program's fault.
    void failed(const QString& message);
    void downloadProgressed(qint64 done, qint64 total);
    void downloaded();

private:
    std::stop_token begin();
    void end(const QString& status);
    QCoro::Task<> solveWith(Problem problem, std::shared_ptr<Model> model, std::stop_token stop,
                            QList<Attempt> settled = {});
    SolveListener listener(const Problem& problem, const QString& author);
    void addEntry(Entry entry, int mostAttempts);
    void reach(const Attempt& attempt, Entry::Stage stage);
    void showPartialReplies();
    void showVotes(const Solution& solution);

    AttemptList& m_attempts;
    Sandbox& m_sandbox;
    ChosenModel& m_model;
    std::stop_source m_stop;
    int m_run = 0; ///< Counts runs, so that one which was replaced can tell.
    bool m_busy = false;
    bool m_showsRecording = false;
    Recording m_source;
    std::optional<Recording> m_recording;
    QList<Attempt> m_stages; ///< The attempts of that recording, if it is of a chain.

    QMap<int, int> m_entries; ///< This run's entries' ids, by their requests' turns.
    QMap<int, QString> m_partialReplies;
    std::shared_ptr<const Problem> m_problem;
    QTimer m_streamPace;
};

} // namespace pal::ui
