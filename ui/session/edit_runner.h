#pragma once

#include "core/sandbox/sandbox.h"
#include "ui/session/attempt_list.h"
#include "ui/session/template_document.h"

namespace pal::ui {

/// Keeps what the user types in the Program pane as an entry of its own, and runs it without the model.
class EditRunner : public QObject {
    Q_OBJECT

public:
    /// How long typing must pause before the program runs.
    static constexpr int pauseMs = 150;

    EditRunner(AttemptList& attempts, Sandbox& sandbox, TemplateDocument& document);
    ~EditRunner() override;

    /// A model's attempt is never changed: editing one makes a new entry.
    void edit(const QString& program, const Inputs& inputs);
    /// Adds an earlier edit, which runs when it is first selected.
    void restore(const QString& program, const Inputs& inputs, std::optional<int> partOf = {});
    /// Runs the selected program as an edit, under the template's present settings.
    void runAgain();
    /// Runs at once. It takes the place of an earlier what-if, and of no other edit.
    void tryWhatIf(const QString& program, const Inputs& inputs);
    void stop();

    [[nodiscard]] bool isBusy() const { return m_running != 0; }

signals:
    void busyChanged();
    void finished(int id);

private:
    void change(const QString& program, const Inputs& inputs, bool isWhatIf);
    void runIfWaiting();
    QCoro::Task<> run(int id);

    AttemptList& m_attempts;
    Sandbox& m_sandbox;
    TemplateDocument& m_document;
    QTimer m_pause;
    std::stop_source m_stop;
    int m_running = 0; ///< The entry's id.
    int m_run = 0;
};

} // namespace pal::ui
