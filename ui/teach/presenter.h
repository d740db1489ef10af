#pragma once

#include "ui/teach/guide_pane.h"

namespace pal::ui {

/// For a projector: large type, answers that stay hidden until they are revealed, and the two keys of a clicker.
class Presenter : public QObject {
    Q_OBJECT

public:
    /// The type grows in `stage`.
    Presenter(Session& session, GuidePane& guide, QWidget& stage);

    [[nodiscard]] QList<QAction*> menuActions() const { return {presentAction, m_hide, m_reveal, m_forward, m_back}; }

    /// Whether the Solve or the Compare page is in view. The clicker leaves them alone otherwise.
    void setShowsSolutions(bool shows) { m_showsSolutions = shows; }

    QAction* const presentAction;

signals:
    /// A click forward on another page.
    void wentOn();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void present(bool isOn);
    void concealIfWanted();
    void goForward();
    void goBack();

    Session& m_session;
    GuidePane& m_guide;
    QWidget& m_stage;
    QAction* m_hide;
    QAction* m_reveal;
    QAction* m_forward;
    QAction* m_back;
    bool m_showsSolutions = true;
};

} // namespace pal::ui
