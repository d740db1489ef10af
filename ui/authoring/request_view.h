#pragma once

#include "ui/session/session.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/text_view.h"

namespace pal::ui {

/// Each message under its role, for a TextView.
QList<TextView::Run> requestRuns(const Request& request);

/// Exactly what Run would send now.
class RequestView : public QWidget {
    Q_OBJECT

public:
    RequestView(Session& session, QWidget* owner);

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_copy, m_copyCurl}; }

signals:
    /// There is something to read here.
    void attentionNeeded();

private:
    QCoro::Task<> copyAsCurl();
    void refresh();

    Session& m_session;
    TextView* m_text = new TextView("requestText", tr("Request"));
    MessageBar* m_message = new MessageBar("requestMessage");
    QAction* m_copy;
    QAction* m_copyCurl;
};

} // namespace pal::ui
