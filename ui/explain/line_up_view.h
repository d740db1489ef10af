#pragma once

#include "ui/explain/explanation.h"
#include "ui/session/side_by_side.h"
#include "ui/widgets/labels.h"

#include <QStandardItemModel>

class QComboBox;
class QListView;
class QPlainTextEdit;
class QPushButton;

namespace pal::ui {

/// The steps of a worked solution, a chain of thought or another attempt, each with the line that reaches its value.
class LineUpView : public QWidget {
    Q_OBJECT

public:
    LineUpView(Session& session, Explanation& explanation);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QString question() const;
    void askForReasoning();
    void showSources();
    void showDivergence();

    Session& m_session;
    Explanation& m_explanation;
    Contender m_reasoner;
    QStandardItemModel m_rows;
    QComboBox* m_source;
    QPlainTextEdit* m_worked;
    QPushButton* m_ask;
    TextLabel* m_verdict = new TextLabel;
    QListView* m_list;
};

} // namespace pal::ui
