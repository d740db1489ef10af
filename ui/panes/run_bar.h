#pragma once

#include "ui/session/session.h"
#include "ui/widgets/message_bar.h"

namespace pal::ui {

class ModelPicker;

/// The samples, Run and Stop. While it is hidden, its keys are free for another page.
class RunBar : public QWidget {
    Q_OBJECT

public:
    RunBar(Session& session, ModelPicker& picker);

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_run, m_askAgain, m_stop}; }
    [[nodiscard]] QAction* modelSettingsAction() const;
    /// Whatever stands between the user and a reply, for the page to place.
    [[nodiscard]] MessageBar* messageBar() const { return m_message; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void run(CacheUse cache);
    void enableActions();
    void offerDownload(const HubModel& model);
    void showFailure(const QString& message);

    Session& m_session;
    ModelPicker* m_picker;
    MessageBar* m_message = new MessageBar("runMessage");
    QAction* m_run;
    QAction* m_askAgain;
    QAction* m_stop;
    bool m_downloading = false;
};

} // namespace pal::ui
