#include "ui/datasets/run_driver.h"

namespace pal::ui {

void RunDriver::drive(const QList<Claim>& claims, int jobs) {
    for (const Claim& claim : claims) {
        m_runs << claim.run;
    }
    emit stateChanged();
    const Driving driving{jobs, m_newRows.begin(), m_rowsUnderWay.begin(),
                          [this, gone = m_gone](const Progress& progress) {
                              if (!gone.stop_requested()) {
                                  emit progressed(progress);
                              }
                          }};
    whenDone(driveRuns(m_store, claims, driving), m_gone, [this](const Result<QList<Run>>& runs) {
        m_runs.clear();
        m_isPausing = false;
        runs ? emit ended(*runs) : emit failed(runs.error().message);
        emit stateChanged();
    });
}

void RunDriver::pause() {
    m_isPausing = isBusy();
    emit stateChanged();
    m_newRows.stop();
}

void RunDriver::cancel() {
    m_rowsUnderWay.stop();
}

} // namespace pal::ui
