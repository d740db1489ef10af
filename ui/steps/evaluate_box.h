#pragma once

#include "core/sandbox/sandbox.h"
#include "ui/session/playback.h"
#include "ui/widgets/labels.h"

#include <QTimer>

class QLineEdit;

namespace pal::ui {

/// Shows an expression's value at the present step, and keeps it up to date while stepping.
class EvaluateBox : public QWidget {
    Q_OBJECT

public:
    EvaluateBox(const Playback& playback, Sandbox& sandbox);
    ~EvaluateBox() override;

private:
    void evaluateSoon();
    QCoro::Task<> evaluate();

    const Playback& m_playback;
    Sandbox& m_sandbox;
    QLineEdit* m_expression;
    ElidedLabel* m_value = new ElidedLabel;
    QTimer m_pause;
    std::stop_source m_stop;
};

} // namespace pal::ui
