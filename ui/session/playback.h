#pragma once

#include "core/debug/folding.h"
#include "core/debug/timeline.h"
#include "core/debug/working.h"
#include "ui/session/attempt_list.h"

namespace pal::ui {

/// A finished run that can be stepped through, with what it takes to find any step quickly.
struct Replay {
    Replay(Execution finished, Job ran);

    Execution execution;
    Job job;
    const trace::Trace& trace;
    debug::Timeline timeline;
    debug::Loops loops;
};

/// The step of the selected attempt that the panes show.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(const AttemptList& attempts);
    ~Playback() override;

    /// Null while there are no steps, and then the members about the step must not be used.
    [[nodiscard]] const std::shared_ptr<const Replay>& replay() const { return m_replay; }
    /// The program has been edited since, so the steps' lines no longer match it.
    [[nodiscard]] bool isStale() const { return m_stale; }

    [[nodiscard]] std::size_t step() const { return m_cursor->step(); }
    [[nodiscard]] const trace::Cursor& cursor() const { return *m_cursor; }
    void goTo(debug::Timeline::Move step);
    /// To the first step on that line, if it has one.
    void goToLine(int line);
    [[nodiscard]] bool isConcealed() const { return m_attempts.isConcealed(); }

    /// The working of the line's latest step so far.
    QString workingOn(int line);

    void showOrigin(bool show);
    /// The lines that fed the answer, once they are wanted and known.
    [[nodiscard]] const std::optional<std::vector<int>>& origin() const { return m_origin; }

signals:
    void replayChanged();
    void stepChanged();
    void originChanged();

private:
    [[nodiscard]] std::size_t firstShown() const;
    void followSelection();
    QCoro::Task<> index(Execution execution, Job job);
    void adopt(std::shared_ptr<const Replay> replay);
    QCoro::Task<> findOrigin();

    const AttemptList& m_attempts;
    std::shared_ptr<const trace::Trace> m_wanted;
    std::shared_ptr<const Replay> m_replay;
    std::optional<trace::Cursor> m_cursor;
    std::optional<debug::WorkingReader> m_workingReader;
    QHash<std::size_t, QString> m_workings;
    bool m_stale = false;
    bool m_showsOrigin = false;
    std::optional<std::vector<int>> m_origin;
    std::stop_source m_originSearch;
};

} // namespace pal::ui
