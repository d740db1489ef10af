#include "ui/session/session.h"

#include "core/author/example_edits.h"
#include "core/model/reply_text.h"
#include "core/prompt/header_edit.h"

#include <QPointer>

namespace pal::ui {

Session::Session() {
    connect(&model, &ChosenModel::changed, this, &Session::modelChoiceChanged);
    connect(&document, &TemplateDocument::analysed, this, &Session::followTemplate);
    connect(&document, &TemplateDocument::renamed, this, [this](const QString& before) {
        if (!before.isEmpty()) {
            store(history.copyVersions(before, document.origin()));
        }
        for (const QString& text : std::exchange(m_runUntitled, {})) {
            store(history.keepVersion(document.origin(), text));
        }
    });
    connect(&document, &TemplateDocument::loaded, this, [this] { m_runUntitled.clear(); });
    connect(&solver, &Solver::solved, this, [this](const Recording& recording, const Solution& solution) {
        store(history.keep(m_originOfRun, recording, solution));
    });
}

QCoro::Task<> Session::store(QCoro::Task<Result<>> writing) {
    const QPointer self(this);
    const Result<> written = co_await writing;
    if (self && !written) {
        emit historyFailed(tr("This was not kept in the history. %1").arg(written.error().message));
    }
}

void Session::setInput(const QString& name, const QString& value) {
    if (value != std::exchange(m_inputs[name], value)) {
        updatePreview(true);
        emit inputsChanged();
    }
}

void Session::setSamples(int samples) {
    if (samples != std::exchange(m_samples, samples)) {
        updatePreview(false);
        emit samplesChanged();
    }
}

void Session::followTemplate() {
    const Result<Template>& source = document.analysis().parsed;
    if (source && source->samples != std::exchange(m_templateSamples, source->samples)) {
        setSamples(source->samples);
    }
    updatePreview(document.isBeingTyped());
}

void Session::updatePreview(bool isTyped) {
    if (Result<Template> source = document.analysis().parsed) {
        source->samples = m_samples;
        preview.show(draftRequest(*source, inputsFor(*source)));
        if (isTyped && !solver.isBusy()) {
            preview.warm(draftRequest(*source, {}));
        }
    }
}

Inputs Session::inputsFor(const Template& source) const {
    // What was typed for another template's inputs is kept, but not sent.
    Inputs used{{"question", m_inputs.value("question")}};
    for (const QString& name : source.inputs) {
        if (!m_inputs.value(name).isEmpty()) {
            used.insert(name, m_inputs.value(name));
        }
    }
    return used;
}

std::optional<QString> Session::textToRun() {
    document.leavePast();
    if (!document.parsed()) {
        emit templateRefused();
        return std::nullopt;
    }
    return m_samples == m_templateSamples
               ? document.text()
               : withSetting(document.text(), "samples", QString::number(m_samples)).value_or(document.text());
}

void Session::run(CacheUse cache) {
    emit runRequested();
    const std::optional<QString> text = textToRun();
    if (!text) {
        return;
    }
    const Recording source{.templateText = *text, .inputs = inputsFor(*document.parsed())};
    const auto problem = poseProblem(source);
    if (!problem) {
        emit inputRefused(problem.error().message);
    } else if (const auto missing = missingDownload(model.choice())) {
        emit downloadNeeded(*missing);
    } else {
        preview.stopWarming();
        m_originOfRun = document.origin();
        store(history.keepVersion(m_originOfRun, *text));
        if (m_originOfRun.isEmpty() && !m_runUntitled.contains(*text)) {
            m_runUntitled.append(*text);
        }
        solver.ask(*problem, source, cache);
    }
}

void Session::reopen(const Recording& recording, const QString& templateOrigin) {
    emit runRequested();
    document.showPast(templateOrigin, recording.templateText);
    m_inputs.insert(recording.inputs);
    updatePreview(false);
    emit inputsChanged();
    solver.replay(recording);
    emit reopened();
}

void Session::addAsExample() {
    if (const Entry* shown = attempts.current()) {
        const Attempt& attempt = shown->attempt;
        addExample(
            adding(document.text(),
                   {shown->inputs, shown->isProse ? withoutReasoning(attempt.reply.text).trimmed() : attempt.program,
                    attempt.execution.answer.value_or(QString())}));
    }
}

void Session::addExample(const Result<LineEdit>& edit) {
    document.leavePast();
    if (edit) {
        document.revise(*edit);
        emit document.lineRequested(static_cast<int>(edit->first + 1), false);
    } else {
        emit exampleRefused(edit.error().message);
    }
}

void Session::stop() {
    solver.stop();
    edits.stop();
}

Workspace Session::workspace() const {
    Workspace kept{.inputs = m_inputs,
                   .templateOrigin = document.origin(),
                   .model = model.choice(),
                   .recording = solver.recording()};
    if (document.isModified()) {
        kept.unsavedTemplate = document.text();
        kept.editedFrom = document.savedText();
    }
    for (const Entry& entry : attempts.entries()) {
        if (entry.isEdit && !entry.isWhatIf) {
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
    return document.restore(workspace.templateOrigin, workspace.unsavedTemplate, workspace.editedFrom);
}

} // namespace pal::ui
