#include "ui/session/edit_runner.h"

#include "core/solve/answer.h"
#include "core/solve/part.h"

#include <QPointer>

namespace pal::ui {
namespace {

void putInPlaceOf(const Attempt& original, Attempt& edit) {
    edit.request.sample = original.request.sample;
    edit.stage = original.stage;
    edit.round = original.round;
    edit.part = original.part;
}

} // namespace

EditRunner::EditRunner(AttemptList& attempts, Sandbox& sandbox, TemplateDocument& document)
    : m_attempts(attempts), m_sandbox(sandbox), m_document(document) {
    m_pause.setSingleShot(true);
    m_pause.setTimerType(Qt::PreciseTimer);
    connect(&m_pause, &QTimer::timeout, this, &EditRunner::runIfWaiting);
    connect(&attempts, &AttemptList::currentChanged, this, [this] {
        if (!m_pause.isActive()) {
            m_pause.start(0);
        }
    });
}

EditRunner::~EditRunner() {
    m_stop.request_stop();
}

void EditRunner::restore(const QString& program, const Inputs& inputs, std::optional<int> partOf) {
    m_attempts.add({.isEdit = true,
                    .stage = Entry::Stage::Waiting,
                    .inputs = inputs,
                    .attempt = {.program = program},
                    .partOf = partOf});
}

void EditRunner::edit(const QString& program, const Inputs& inputs) {
    m_pause.start(pauseMs);
    change(program, inputs, false);
}

void EditRunner::tryWhatIf(const QString& program, const Inputs& inputs) {
    m_pause.start(0);
    change(program, inputs, true);
}

void EditRunner::change(const QString& program, const Inputs& inputs, bool isWhatIf) {
    const Entry* shown = m_attempts.current();
    if (shown != nullptr && (isWhatIf ? shown->isWhatIf && shown->follows == 0 : shown->isEdit && !shown->isProse)) {
        if (m_running == shown->id) {
            ++m_run;
            m_running = 0;
            stop();
            emit busyChanged();
        }
        m_attempts.update(shown->id, [&](Entry& entry) {
            entry.stage = Entry::Stage::Waiting;
            entry.isWhatIf = isWhatIf;
            entry.follows = 0;
            entry.inputs = inputs;
            entry.attempt.program = program;
        });
        return;
    }
    Entry fork{.isEdit = true,
               .stage = Entry::Stage::Waiting,
               .inputs = inputs,
               .attempt = {.program = program},
               .isWhatIf = isWhatIf};
    if (shown != nullptr) {
        fork.environment = shown->environment;
        fork.programBefore = shown->attempt.program;
        putInPlaceOf(shown->attempt, fork.attempt);
        fork.partOf = shown->isEdit || !shown->attempt.part ? shown->partOf : shown->attempt.request.turn;
    }
    m_attempts.select(m_attempts.add(fork));
}

void EditRunner::runAgain() {
    if (const Entry* shown = m_attempts.current()) {
        edit(QString(shown->attempt.program), Inputs(shown->inputs));
        m_pause.start(0);
    }
}

void EditRunner::stop() {
    m_stop.request_stop();
}

void EditRunner::runIfWaiting() {
    if (const Entry* shown = m_attempts.current(); shown != nullptr && shown->stage == Entry::Stage::Waiting) {
        run(shown->id);
    }
}

QCoro::Task<> EditRunner::run(int id) {
    std::exchange(m_stop, {}).request_stop();
    const std::stop_token stop = m_stop.get_token();
    const QPointer self(this);
    const int run = ++m_run;
    m_attempts.update(std::exchange(m_running, id), [](Entry& replaced) { replaced.stage = Entry::Stage::Waiting; });
    emit busyChanged();

    Job job;
    Terms terms;
    const Result<Template> source = m_document.past() ? parseTemplate(m_document.past()->text) : m_document.parsed();
    m_attempts.update(id, [&](Entry& entry) {
        entry.stage = Entry::Stage::Running;
        for (const Entry& other : m_attempts.entries()) {
            if (!entry.attempt.part && !other.isEdit && other.attempt.request.turn == entry.partOf) {
                putInPlaceOf(other.attempt, entry.attempt);
            }
        }
        const Stage* stage = stageOf(entry.attempt);
        entry.environment = stage != nullptr ? stage->source.environment
                            : source         ? source->environment
                                             : entry.environment;
        job = jobOf(entry.attempt, entry.environment);
        terms = entry.attempt.part ? termsOf(*entry.attempt.part->problem)
                : source           ? termsOf(*source, entry.inputs)
                                   : Terms();
    });
    Attempt ran;
    ran.execution = co_await m_sandbox.run(job, stop);
    if (self) {
        co_await enforceContract(ran, terms, m_sandbox, stop);
    }
    if (self && run == m_run) {
        m_running = 0;
        m_attempts.update(id, [&](Entry& entry) {
            entry.stage = Entry::Stage::Done;
            entry.attempt.execution = ran.execution;
            entry.attempt.response = ran.response;
        });
        emit finished(id);
        emit busyChanged();
    }
}

} // namespace pal::ui
