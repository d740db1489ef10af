#pragma once

#include "core/store/history.h"
#include "ui/widgets/picker_dialog.h"

class QTabBar;

namespace pal::ui {

class Session;

/// Each version of the template that was run, with its changes. Restoring one can be undone.
class VersionsDialog : public PickerDialog {
    Q_OBJECT

public:
    VersionsDialog(Session& session, QWidget* parent);

protected:
    void showRow(int row) override;
    void take(int row) override;

private:
    QCoro::Task<> fetch();

    Session& m_session;
    QTabBar* m_tabs;
    QList<TemplateVersion> m_versions; ///< The newest first.
};

} // namespace pal::ui
