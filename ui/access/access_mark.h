#pragma once

#include <QPointer>
#include <QWidget>

class QSettings;
class QToolButton;

namespace pal::ui {

class Session;

/// Says, on every page, what programs are given, and opens the dialog that changes it.
class AccessMark : public QWidget {
    Q_OBJECT

public:
    /// Brings back the virtual environment that `settings` holds, unless one is in use.
    AccessMark(Session& session, QSettings& settings);

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_open, m_revoke}; }

private:
    void openDialog();
    void showAccess();

    Session& m_session;
    QSettings& m_settings;
    QAction* m_open;
    QAction* m_revoke;
    QToolButton* m_summary;
    QToolButton* m_revokeButton;
    QPointer<QWidget> m_dialog;
};

} // namespace pal::ui
