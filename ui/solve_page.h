#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QSettings;

namespace pal::ui {

class AnswerPane;
class AttemptsPane;
class ExamplesPane;
class Explanation;
class ModelPicker;
class ProgramPane;
class QuestionPane;
class RunBar;
class StepsPane;
class TemplatePane;

/// Lays out the panes of one question, and remembers their sizes.
class SolvePage : public QWidget {
public:
    SolvePage(Session& session, ModelPicker& picker);

    void resetLayout();
    void restoreLayout(const QSettings& settings);
    void saveLayout(QSettings& settings) const;

    Explanation* const explanation;
    RunBar* const runBar; ///< The window places it, beside the model.
    QuestionPane* const questionPane;
    AnswerPane* const answerPane;
    TemplatePane* const templatePane;
    ExamplesPane* const examplesPane;
    ProgramPane* const programPane;
    StepsPane* const stepsPane;
    AttemptsPane* const attemptsPane;
    QAction* const widenAction;

private:
    /// Gives the template and its examples the room of the other columns, or gives it back.
    void widenTemplate(bool wide);
};

} // namespace pal::ui
