#include "ui/session/later_stages.h"

#include "core/solve/chain.h"
#include "core/store/reply_cache.h"

#include <QPointer>

namespace pal::ui {

LaterStages::LaterStages(AttemptList& attempts, EditRunner& edits, Sandbox& sandbox, ChosenModel& model)
    : m_attempts(attempts), m_sandbox(sandbox), m_model(model) {
    connect(&edits, &EditRunner::finished, this, [this](int id) { follow(id, nullptr); });
    connect(
        &attempts, &AttemptList::rowsRemoved, this,
        [this] {
            for (const Entry& entry : QList(m_attempts.entries())) {
                if (entry.follows != 0 && m_attempts.find(entry.follows) == nullptr) {
                    forget(entry.follows);
                }
            }
        },
        Qt::QueuedConnection);
}

LaterStages::~LaterStages() {
    m_stop.request_stop();
}

void LaterStages::stop() {
    m_stop.request_stop();
}

void LaterStages::forget(int editId) {
    if (editId == m_following) {
        stop();
    }
    for (const Entry& entry : QList(m_attempts.entries())) {
        if (entry.follows == editId) {
            m_attempts.remove(entry.id);
        }
    }
}

QCoro::Task<> LaterStages::ask(int editId) {
    const QPointer self(this);
    const auto model = co_await m_model.open();
    if (self && model) {
        follow(editId, withReplyCache(*model, CacheUse::Reuse));
    } else if (self) {
        emit failed(model.error().message);
    }
}

QCoro::Task<> LaterStages::follow(int editId, std::shared_ptr<Model> model) {
    const Entry* found = m_attempts.find(editId);
    if (found == nullptr || found->attempt.stage.isEmpty()) {
        co_return;
    }
    const Entry edit = *found;
    const int run = ++m_run;
    forget(editId);
    std::exchange(m_stop, {}).request_stop();
    QList<Attempt> known;
    for (const Entry& entry : m_attempts.entries()) {
        if (!entry.isEdit && !entry.isOutvoted) {
            known << entry.attempt;
        }
    }
    m_following = editId;
    emit busyChanged();
    const QPointer self(this);
    const SolveListener heard = listener({.isEdit = true,
                                          .author = model ? model->name() : QString(),
                                          .inputs = edit.inputs,
                                          .isWhatIf = edit.isWhatIf,
                                          .follows = editId});
    co_await followEdit(edit.attempt, known, model, m_sandbox, heard, m_stop.get_token());
    if (self && run == m_run) {
        m_following = 0;
        emit busyChanged();
    }
}

SolveListener LaterStages::listener(const Entry& blank) {
    const auto ids = std::make_shared<QHash<std::pair<QString, int>, int>>(); // By stage and turn.
    const QPointer self(this);
    SolveListener heard;
    heard.onAsked = [self, run = m_run, blank, ids](const Attempt& attempt) {
        if (self && self->m_run == run) {
            Entry entry = blank;
            entry.attempt = attempt;
            for (const Entry& original : self->m_attempts.entries()) {
                entry.partOf = !original.isEdit && original.attempt.stage == attempt.stage
                                   ? original.attempt.request.turn
                                   : entry.partOf;
            }
            entry.environment = stageOf(attempt)->source.environment;
            entry.isProse = answersInProse(attempt.part->problem->method);
            const int id = (*ids)[{attempt.stage, attempt.request.turn}] = self->m_attempts.add(entry);
            // The user has asked for these, and is not typing.
            if (!blank.author.isEmpty()) {
                self->m_attempts.select(id);
            }
        }
        return ReplyListener();
    };
    heard.onAttempted = [self, ids](const Attempt& attempt) {
        if (self) {
            self->m_attempts.update(ids->value({attempt.stage, attempt.request.turn}), [&](Entry& entry) {
                entry.attempt = attempt;
                entry.stage = Entry::Stage::Done;
            });
        }
    };
    return heard;
}

} // namespace pal::ui
