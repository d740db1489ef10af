#pragma once

#include "core/eval/runner.h"
#include "ui/datasets/when_done.h"

#include <QObject>

namespace pal::ui {

/// The runs that this window has under way. If it goes first they are cancelled, and can be resumed.
class RunDriver : public QObject {
    Q_OBJECT

public:
    explicit RunDriver(const RunStore& store) : m_store(store) {}

    void drive(const QList<Claim>& claims, int jobs);
    void pause();
    void cancel();

    [[nodiscard]] bool isBusy() const { return !m_runs.isEmpty(); }
    [[nodiscard]] bool drives(RunId id) const { return m_runs.contains(id); }
    [[nodiscard]] bool isPausing() const { return m_isPausing; }

signals:
    void stateChanged();
    void progressed(const pal::Progress& progress);
    void ended(const QList<pal::Run>& runs);
    void failed(const QString& message);

private:
    const RunStore& m_store;
    QList<RunId> m_runs;
    bool m_isPausing = false;
    LatestWork m_newRows;
    LatestWork m_rowsUnderWay;
    LatestWork m_life;
    const std::stop_token m_gone = m_life.begin();
};

} // namespace pal::ui
