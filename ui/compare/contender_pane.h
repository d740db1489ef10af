#pragma once

#include "ui/session/session.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/pane.h"

class QComboBox;
class QPushButton;
class QStackedWidget;

namespace pal::ui {

class BigAnswer;
class ProgramEditor;
class TextView;

/// A column of the Compare page: one template's reply as it streams in, its answer, and what that took.
class ContenderPane : public Pane {
    Q_OBJECT

public:
    ContenderPane(Session& session, Contender& contender);

protected:
    void changeEvent(QEvent* event) override;

private:
    void listTemplates();
    void chooseTemplate(int index);
    void refresh();
    void showRemark(const Entry& entry);

    Session& m_session;
    Contender& m_contender;
    QComboBox* m_templates;
    BigAnswer* m_answer;
    QStackedWidget* m_views;
    TextLabel* m_empty = makeEmptyState();
    TextView* m_prose;
    ProgramEditor* m_program;
    MessageBar* m_remark = new MessageBar("contenderRemark");
    ElidedLabel* m_spending = new ElidedLabel;
    ElidedLabel* m_author = new ElidedLabel;
    QPushButton* m_reveal;
    QAction* m_open;
    QString m_status;
    QString m_failure;
};

} // namespace pal::ui
