#include "ui/session/session.h"

namespace pal::ui {

void Session::setInput(const QString& name, const QString& value) {
    if (value != std::exchange(m_inputs[name], value)) {
        emit inputsChanged();
    }
}

void Session::chooseModel(const ModelChoice& choice) {
    if (choice != std::exchange(m_modelChoice, choice)) {
        emit modelChoiceChanged();
    }
}

void Session::run() {
    emit runRequested();
    const Result<Template> source = document.parsed();
    if (!source) {
        emit templateRefused();
        return;
    }
    // What was typed for another template's inputs is kept, but not sent.
    Inputs used{{"question", m_inputs.value("question")}};
    for (const QString& name : source->inputs) {
        if (!m_inputs.value(name).isEmpty()) {
            used.insert(name, m_inputs.value(name));
        }
    }
    const auto problem = poseProblem(*source, used);
    if (!problem) {
        emit inputRefused(problem.error().message);
    } else if (const auto missing = missingDownload(m_modelChoice)) {
        emit downloadNeeded(*missing);
    } else {
        solver.ask(*problem, {.templateText = document.text(), .inputs = used}, m_modelChoice);
    }
}

void Session::stop() {
    solver.stop();
    edits.stop();
}

Workspace Session::workspace() const {
    Workspace kept{.inputs = m_inputs,
                   .templateOrigin = document.origin(),
                   .model = m_modelChoice,
                   .recording = solver.recording()};
    if (document.isModified()) {
        kept.unsavedTemplate = document.text();
    }
    for (const Entry& entry : attempts.entries()) {
        if (entry.isEdit) {
            kept.edits.append({entry.attempt.program, entry.inputs});
        }
    }
    return kept;
}

Result<> Session::restore(const Workspace& workspace) {
    m_inputs = workspace.inputs;
    emit inputsChanged();
    chooseModel(workspace.model);
    for (const auto& [program, inputs] : workspace.edits) {
        edits.restore(program, inputs);
    }
    if (workspace.recording) {
        solver.replay(*workspace.recording);
    }
    if (attempts.current() == nullptr && !attempts.entries().isEmpty()) {
        attempts.select(attempts.entries().last().id);
    }
    return document.restore(workspace.templateOrigin, workspace.unsavedTemplate);
}

} // namespace pal::ui
