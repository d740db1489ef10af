#include "ui/session/workspace_keeper.h"

#include "core/base/background.h"

#include <QPointer>

namespace pal::ui {

WorkspaceKeeper::WorkspaceKeeper(Session& session) : m_session(session) {
    m_writer.setMaxThreadCount(1); // So that saves land in order.
    m_delay.setSingleShot(true);
    m_delay.setInterval(500);
    connect(&m_delay, &QTimer::timeout, this, [this] { saveInBackground(); });
    // Not restarted by each change, or steady typing would never be saved.
    const auto saveSoon = [this] {
        if (!m_delay.isActive()) {
            m_delay.start();
        }
    };
    connect(&session, &Session::inputsChanged, this, saveSoon);
    connect(&session, &Session::modelChoiceChanged, this, saveSoon);
    connect(&session.document, &TemplateDocument::changed, this, saveSoon);
    connect(&session.attempts, &AttemptList::rowsRemoved, this, saveSoon);
    connect(&session.attempts, &AttemptList::dataChanged, this, [this, saveSoon](const QModelIndex& row) {
        if (m_session.attempts.entries()[row.row()].stage != Entry::Stage::Writing) {
            saveSoon();
        }
    });
}

bool WorkspaceKeeper::restore() {
    const auto loaded = m_file.load();
    const bool isExample = !loaded || !*loaded;
    const Result<> restored = m_session.restore(isExample ? exampleWorkspace() : **loaded);
    if (!loaded || !restored) {
        emit failed(loaded ? tr("The last template could not be opened again. %1").arg(restored.error().message)
                           : loaded.error().message);
    }
    return isExample;
}

Result<> WorkspaceKeeper::saveNow() {
    m_delay.stop();
    m_writer.waitForDone();
    return m_file.save(m_session.workspace());
}

QCoro::Task<> WorkspaceKeeper::saveInBackground() {
    const QPointer self(this);
    const auto work = [this, workspace = m_session.workspace()] { return m_file.save(workspace); };
    const Result<> saved = co_await inBackground(work, &m_writer);
    if (!self || !saved == std::exchange(m_failing, !saved)) {
        co_return;
    }
    if (saved) {
        emit recovered();
    } else {
        emit failed(tr("Your work is not being kept for the next start. %1 Free some space there, or save the "
                       "template somewhere else. Nothing in this window is lost.")
                        .arg(saved.error().message));
    }
}

} // namespace pal::ui
