#pragma once

#include "core/solve/solve.h"
#include "ui/session/chosen_model.h"
#include "ui/session/edit_runner.h"

namespace pal::ui {

/// When the user's edit of a stage has run, runs the stages after it, and lists them under the edit.
class LaterStages : public QObject {
    Q_OBJECT

public:
    LaterStages(AttemptList& attempts, EditRunner& edits, Sandbox& sandbox, ChosenModel& model);
    ~LaterStages() override;

    /// Has the model do the stages after that edit anew. Typing alone never asks it.
    QCoro::Task<> ask(int editId);
    void stop();

    [[nodiscard]] bool isBusy() const { return m_following != 0; }

signals:
    void busyChanged();
    void failed(const QString& message);

private:
    void forget(int editId);
    QCoro::Task<> follow(int editId, std::shared_ptr<Model> model);
    SolveListener listener(const Entry& blank);

    AttemptList& m_attempts;
    Sandbox& m_sandbox;
    ChosenModel& m_model;
    std::stop_source m_stop;
    int m_following = 0; ///< The edit's id.
    int m_run = 0;
};

} // namespace pal::ui
