#pragma once

#include "ui/session/session.h"

namespace pal::ui {

/// Writes the session to disk shortly after each change, so that typed work outlasts a crash.
class WorkspaceKeeper : public QObject {
    Q_OBJECT

public:
    explicit WorkspaceKeeper(Session& session);

    /// Brings back the last work, or on a first start the example. Returns whether it was the example.
    bool restore();
    [[nodiscard]] bool keepsForNextStart() const { return m_file.isOpenedAtNextStart(); }
    /// Waits until all is on disk.
    Result<> saveNow();

signals:
    void failed(const QString& message);
    /// A save worked after one had failed.
    void recovered();

private:
    QCoro::Task<> saveInBackground();

    Session& m_session;
    WorkspaceFile m_file{homeFolder()};
    QThreadPool m_writer;
    QTimer m_delay;
    bool m_failing = false;
};

} // namespace pal::ui
