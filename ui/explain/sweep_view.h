#pragma once

#include "ui/explain/explanation.h"

#include <QWidget>

#include <stop_token>

class QComboBox;
class QLineEdit;

namespace pal::ui {

class SweepChart;

/// Runs the program over a range of values for one number of the question, while it is in view.
class SweepView : public QWidget {
    Q_OBJECT

public:
    SweepView(Session& session, Explanation& explanation);
    ~SweepView() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void followProgram();
    void offerRange();
    QCoro::Task<> run();

    Session& m_session;
    Explanation& m_explanation;
    Explanation::Reading m_swept;
    QComboBox* m_quantity;
    QLineEdit* m_from;
    QLineEdit* m_to;
    SweepChart* m_chart;
    std::stop_source m_stop;
};

} // namespace pal::ui
