#include "ui/session/session.h"

#include "core/access/working_folder.h"
#include "core/author/example_edits.h"
#include "core/model/reply_text.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/library.h"
#include "core/solve/part.h"
#include "core/solve/react_text.h"

#include <QFileInfo>
#include <QPointer>

namespace pal::ui {

Session::Session() {
    connect(&laterStages, &LaterStages::busyChanged, &edits, &EditRunner::busyChanged);
    connect(&laterStages, &LaterStages::failed, &solver, &Solver::failed);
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
    connect(&sideBySide, &SideBySide::solved, this,
            [this](const QString& origin, const Recording& recording, const Solution& solution) {
                store(history.keep(origin.isEmpty() ? document.origin() : origin, recording, solution));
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

bool Session::isAnsweredBy(const Entry& entry) const {
    return std::all_of(entry.inputs.keyBegin(), entry.inputs.keyEnd(), [&](const QString& name) {
        return entry.inputs[name].trimmed() == m_inputs.value(name).trimmed();
    });
}

void Session::setSamples(int samples) {
    if (samples != std::exchange(m_samples, samples)) {
        updatePreview(false);
        emit samplesChanged();
    }
}

void Session::setComparing(bool comparing) {
    if (comparing != std::exchange(m_isComparing, comparing)) {
        emit comparingChanged();
    }
}

void Session::setWorked(const QString& text, Worked::Source source) {
    const Entry* shown = attempts.current();
    m_worked = {text, source, (shown != nullptr ? shown->inputs : m_inputs).value("question").trimmed()};
    emit workedChanged();
}

Session::Worked Session::worked() const {
    const Entry* shown = attempts.current();
    return shown != nullptr && shown->inputs.value("question").trimmed() == m_worked.question ? m_worked : Worked();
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
    const QString text = document.textWithSchemas().value_or(document.text());
    return m_samples == m_templateSamples ? text
                                          : withSetting(text, "samples", QString::number(m_samples)).value_or(text);
}

std::optional<Recording> Session::pose(const Result<QString>& templateText) {
    const Result<Recording> source = templateText.and_then(parseTemplate).and_then([&](const Template& parsed) {
        const Recording posed{.templateText = *templateText, .inputs = inputsFor(parsed)};
        return poseProblem(posed)
            .and_then([&](const Problem& problem) { return checkAttached(problem.environment); })
            .map([&] { return posed; });
    });
    if (!source) {
        emit inputRefused(source.error().message);
    } else if (const auto missing = missingDownload(model.choice())) {
        emit downloadNeeded(*missing);
    } else {
        preview.stopWarming();
        return *source;
    }
    return std::nullopt;
}

void Session::run(CacheUse cache) {
    emit runRequested();
    m_isComparing ? solveSideBySide(cache) : solveAlone(cache);
}

void Session::solveAlone(CacheUse cache) {
    // In a lesson, going live asks with the lesson's template.
    const bool isLessons = m_setAside && document.past();
    const std::optional<QString> text = isLessons ? document.past()->text : textToRun();
    const std::optional<Recording> source = text ? pose(*text) : std::nullopt;
    if (!source) {
        return;
    }
    m_originOfRun = isLessons ? QString() : document.origin();
    if (!isLessons) {
        store(history.keepVersion(m_originOfRun, *text));
        if (m_originOfRun.isEmpty() && !m_runUntitled.contains(*text)) {
            m_runUntitled.append(*text);
        }
    }
    emit modelAsked();
    solver.ask(*poseProblem(*source), *source, cache);
}

void Session::solveSideBySide(CacheUse cache) {
    QList<Recording> sources;
    for (const Contender* contender : sideBySide.contenders()) {
        const Contender::Choice& choice = contender->choice();
        const std::optional<QString> own = choice.isOwn() ? textToRun() : choice.text;
        if (choice.isOwn() && !own) {
            return;
        }
        const std::optional<Recording> source = pose(own ? *own : readTemplateText(choice.name));
        if (!source) {
            return;
        }
        sources << *source;
    }
    emit modelAsked();
    sideBySide.ask(sources, cache);
}

void Session::reopen(const Recording& recording, const QString& templateOrigin) {
    emit runRequested();
    setComparing(false);
    attempts.conceal(false);
    m_originOfRun = templateOrigin;
    document.showPast(templateOrigin, recording.templateText);
    m_inputs.insert(recording.inputs);
    updatePreview(false);
    emit inputsChanged();
    solver.replay(recording);
    emit reopened();
}

void Session::visit(const LessonStep& step) {
    if (!m_setAside) {
        m_setAside = workspace();
        m_workedSetAside = m_worked;
        sideBySide.setAside();
    }
    const Recording shown = step.exhibits.value(0).recording;
    const bool isAlone = step.exhibits.size() == 1;
    emit runRequested();
    if (isAlone) {
        document.showPast({}, shown.templateText);
    }
    showWork({.inputs = shown.inputs, .recording = isAlone ? std::optional(shown) : std::nullopt});
    sideBySide.show(isAlone ? QList<Exhibit>() : step.exhibits);
    setWorked(step.worked);
    conceal(!step.reveal.isEmpty());
    setComparing(step.exhibits.size() > 1);
}

void Session::comeBack() {
    if (const std::optional<Workspace> own = std::exchange(m_setAside, std::nullopt)) {
        emit runRequested();
        document.leavePast();
        conceal(false);
        m_worked = m_workedSetAside;
        showWork(*own);
        sideBySide.comeBack();
    }
}

Result<LessonStep> Session::asLessonStep() {
    LessonStep step{.exhibits = m_isComparing ? sideBySide.exhibits() : QList<Exhibit>()};
    const Entry* shown = attempts.current();
    const auto& past = document.past();
    const QString name = past ? QFileInfo(past->origin).completeBaseName() : document.title();
    if (!m_isComparing && shown != nullptr) {
        // A model's own reasoning is no authority to hold a program to.
        step.worked = worked().source == Worked::Source::Model ? QString() : worked().text;
        if (shown->isEdit) {
            const Result<Exhibit> typed =
                illustrationOf(shown->attempt.program, name,
                               past ? past->text : document.textWithSchemas().value_or(document.text()), shown->inputs);
            if (!typed) {
                return tl::unexpected(typed.error());
            }
            step.exhibits << *typed;
        } else if (const auto& recording = solver.recording(); recording && !recording->replies.isEmpty()) {
            step.exhibits << Exhibit{QFileInfo(m_originOfRun).completeBaseName(), *recording};
        }
    }
    if (step.exhibits.isEmpty()) {
        return failure(tr("There is no solution here yet. Run a question first."));
    }
    return step;
}

void Session::conceal(bool concealed) {
    attempts.conceal(concealed);
    for (Contender* contender : sideBySide.contenders()) {
        contender->attempts.conceal(concealed);
    }
}

bool Session::isConcealed() const {
    const auto isHidden = [](const Contender* contender) { return contender->attempts.isConcealed(); };
    return m_isComparing ? std::ranges::any_of(sideBySide.contenders(), isHidden) : attempts.isConcealed();
}

void Session::addAsExample() {
    if (const Entry* shown = attempts.current()) {
        const Attempt& attempt = shown->attempt;
        const Stage* stage = stageOf(attempt);
        const QString reply =
            attempt.round > 0 ? workedTurns(attempts.turnsUpTo(*shown), document.parsed().value_or(Template()).hasRoles)
            : shown->isProse  ? withoutReasoning(attempt.reply.text).trimmed()
                              : attempt.program;
        addExample(
            adding(document.text(),
                   {stage != nullptr ? attempt.part->problem->inputs : shown->inputs, reply,
                    stage != nullptr && stage->isWords ? QString() : attempt.execution.answer.value_or(QString())},
                   attempt.stage));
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

void Session::give(const Access& access) {
    if (access != accessInForce().access) {
        setAccess(access);
        updatePreview(false);
        checks.checkAgain();
        emit accessChanged();
    }
}

void Session::stop() {
    solver.stop();
    edits.stop();
    laterStages.stop();
    sideBySide.stop();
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
    if (m_setAside) {
        kept.inputs = m_setAside->inputs;
        kept.recording = m_setAside->recording;
        kept.edits = m_setAside->edits;
        return kept;
    }
    for (const Entry& entry : attempts.entries()) {
        if (entry.isEdit && !entry.isWhatIf && entry.follows == 0) {
            kept.edits.append({entry.attempt.program, entry.inputs, entry.partOf});
        }
    }
    return kept;
}

void Session::showWork(const Workspace& workspace) {
    edits.stop();
    attempts.select(0);
    while (!attempts.entries().isEmpty()) {
        attempts.remove(attempts.entries().last().id);
    }
    m_inputs = workspace.inputs;
    updatePreview(false);
    emit inputsChanged();
    emit inputsReplaced();
    for (const auto& [program, inputs, partOf] : workspace.edits) {
        edits.restore(program, inputs, partOf);
    }
    workspace.recording ? solver.replay(*workspace.recording) : solver.forget();
    if (attempts.current() == nullptr && !attempts.entries().isEmpty()) {
        attempts.select(attempts.entries().last().id);
    }
}

Result<> Session::restore(const Workspace& workspace) {
    chooseModel(workspace.model);
    m_originOfRun = workspace.templateOrigin;
    showWork(workspace);
    return document.restore(workspace.templateOrigin, workspace.unsavedTemplate, workspace.editedFrom);
}

} // namespace pal::ui
