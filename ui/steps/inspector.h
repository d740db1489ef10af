#pragma once

#include "core/sandbox/sandbox.h"
#include "ui/session/playback.h"

#include <QWidget>

class QListWidget;
class QTabBar;

namespace pal::ui {

class EvaluateBox;
class TextView;
class VariablesView;

/// The state at the present step: its variables, its output so far, and its call stack.
class Inspector : public QWidget {
    Q_OBJECT

public:
    Inspector(Playback& playback, Sandbox& sandbox);

    void focusExpression();

private:
    void fitLanguage();
    void showOutput();
    void showCalls();

    Playback& m_playback;
    QTabBar* m_tabs;
    VariablesView* m_variables;
    TextView* m_output;
    QListWidget* m_calls;
    EvaluateBox* m_evaluate;
    bool m_showsTables = false;
};

} // namespace pal::ui
