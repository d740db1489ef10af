#pragma once

#include "core/store/history.h"
#include "core/store/workspace.h"
#include "ui/session/later_stages.h"
#include "ui/session/playback.h"
#include "ui/session/side_by_side.h"
#include "ui/session/template_checks.h"

namespace pal {
struct Access;
}

namespace pal::ui {

/// All that the panes show. They observe this and never each other.
class Session : public QObject {
    Q_OBJECT

public:
    /// A solution in prose, to line a question's programs up with.
    struct Worked {
        enum class Source : std::uint8_t { Given, Typed, Model };
        QString text;
        Source source = Source::Given;
        QString question;
    };

    Session();

    Sandbox sandbox;
    History history{homeFolder()};
    ChosenModel model;
    TemplateDocument document;
    RequestPreview preview{model};
    TemplateChecks checks{document, preview, sandbox};
    AttemptList attempts;
    Playback playback{attempts};
    Solver solver{attempts, sandbox, model};
    EditRunner edits{attempts, sandbox, document};
    LaterStages laterStages{attempts, edits, sandbox, model};
    SideBySide sideBySide{sandbox, model};

    [[nodiscard]] const Inputs& inputs() const { return m_inputs; }
    void setInput(const QString& name, const QString& value);
    /// Whether it is for the inputs as they stand now.
    [[nodiscard]] bool isAnsweredBy(const Entry& entry) const;
    [[nodiscard]] const ModelChoice& modelChoice() const { return model.choice(); }
    void chooseModel(const ModelChoice& choice) { model.choose(choice); }
    /// The template's own number, until the user sets another.
    [[nodiscard]] int samples() const { return m_samples; }
    void setSamples(int samples);

    /// Whether the question goes to the templates that stand side by side, and not to the one being edited.
    [[nodiscard]] bool isComparing() const { return m_isComparing; }
    void setComparing(bool comparing);
    /// For the question in view.
    void setWorked(const QString& text, Worked::Source source = Worked::Source::Given);
    /// Empty unless it is for the selected attempt's question.
    [[nodiscard]] Worked worked() const;

    /// The template's text with the chosen number of samples. Nothing, and a signal, if it cannot be read.
    std::optional<QString> textToRun();
    /// That template with the present inputs. Nothing, and a signal, if it cannot be asked.
    std::optional<Recording> pose(const Result<QString>& templateText);
    /// Asks the model, or signals what stands in the way.
    void run(CacheUse cache = CacheUse::Reuse);
    /// Shows an earlier solution in the five panes. The user's template is left as it is.
    void reopen(const Recording& recording, const QString& templateOrigin);
    /// Shows a lesson's step. The user's question, solutions and edits are set aside until `comeBack`.
    void visit(const LessonStep& step);
    void comeBack();
    /// What the page in use shows, for a lesson or a handout.
    [[nodiscard]] Result<LessonStep> asLessonStep();
    void conceal(bool concealed);
    /// Whether an answer is hidden on the page in use.
    [[nodiscard]] bool isConcealed() const;
    /// Makes the shown question and program, or prose, the template's last example.
    void addAsExample();
    void addExample(const Result<LineEdit>& edit);
    /// Changes what every program is given.
    void give(const Access& access);
    void stop();
    [[nodiscard]] bool isBusy() const {
        return solver.isBusy() || edits.isBusy() || laterStages.isBusy() || sideBySide.isBusy();
    }

    [[nodiscard]] Workspace workspace() const;
    /// Fails only if the template's file has gone; all else is restored even then.
    Result<> restore(const Workspace& workspace);

signals:
    void inputsChanged();
    void modelChoiceChanged();
    void samplesChanged();
    /// Not edited, so there is nothing to undo.
    void inputsReplaced();
    void comparingChanged();
    void workedChanged();
    void runRequested();
    void modelAsked();
    void reopened();
    void accessChanged();
    void inputRefused(const QString& message);
    void templateRefused();
    void exampleRefused(const QString& message);
    void downloadNeeded(const pal::HubModel& model);
    void historyFailed(const QString& message);

private:
    [[nodiscard]] Inputs inputsFor(const Template& source) const;
    void solveAlone(CacheUse cache);
    void solveSideBySide(CacheUse cache);
    void showWork(const Workspace& workspace);
    void followTemplate();
    void updatePreview(bool isTyped);
    QCoro::Task<> store(QCoro::Task<Result<>> writing);

    Inputs m_inputs;
    int m_samples = 1;
    int m_templateSamples = 1;
    bool m_isComparing = false;
    Worked m_worked;
    Worked m_workedSetAside;
    std::optional<Workspace> m_setAside;
    QString m_originOfRun;
    QStringList m_runUntitled; ///< This template's versions from before it had a name to keep them under.
};

} // namespace pal::ui
