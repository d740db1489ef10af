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
    enum class Columns : std::uint8_t { All, NoTemplate, NoSteps };

    SolvePage(Session& session, ModelPicker& picker);

    /// Fewer leave room for a lesson's guide, or for large type.
    void showColumns(Columns columns);
    /// With large type, a lone attempt gives its room to the program.
    void present(bool isOn);
    void introduceExample();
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
    QAction* const widenAction; ///< Gives the template and its examples the room of the other columns.

private:
    void arrange();
    void showAttempts();

    Session& m_session;
    Columns m_columns = Columns::All;
    std::optional<QList<int>> m_rowsBeforePresenting;
};

} // namespace pal::ui
