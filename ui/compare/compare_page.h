#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QHBoxLayout;

namespace pal::ui {

class MessageBar;

/// One question, answered by several templates side by side. Its parts are built when it is first shown.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(Session& session);

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_bigger, m_add}; }

signals:
    void wanted();
    void exampleWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void build();
    void showColumns();
    void makeNumbersBigger();
    QCoro::Task<> showAgreement();

    Session& m_session;
    QAction* m_bigger;
    QAction* m_add;
    QHBoxLayout* m_columns = nullptr;
    MessageBar* m_agreement = nullptr;
    int m_agreementAsked = 0;
};

} // namespace pal::ui
