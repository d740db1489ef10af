#pragma once

#include "ui/session/session.h"
#include "ui/widgets/message_bar.h"

namespace pal::ui {

class ModelPicker;

/// The model, Run and Stop, and under them whatever stands between the user and a reply.
class RunBar : public QWidget {
    Q_OBJECT

public:
    explicit RunBar(Session& session);

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_run, m_stop}; }
    void introduceExample();

private:
    void offerDownload(const HubModel& model);
    void showFailure(const QString& message);

    Session& m_session;
    ModelPicker* m_picker;
    MessageBar* m_message = new MessageBar("runMessage");
    QAction* m_run;
    QAction* m_stop;
    bool m_downloading = false;
};

} // namespace pal::ui
