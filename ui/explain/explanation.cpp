#include "ui/explain/explanation.h"

#include "core/base/background.h"
#include "core/explain/hints.h"
#include "core/explain/retyped.h"
#include "ui/session/session.h"

#include <QPointer>

namespace pal::ui {

Explanation::Explanation(Session& session, QObject* parent) : QObject(parent), m_session(session) {
    connect(&session.attempts, &AttemptList::currentChanged, this, [this] { read(); });
    connect(&session, &Session::inputsChanged, this, &Explanation::followQuestion);
    connect(&session, &Session::runRequested, this, [this] { m_original = {}; });
}

void Explanation::point(qsizetype link) {
    if (link != std::exchange(m_pointed, link)) {
        emit pointedChanged();
    }
}

QCoro::Task<> Explanation::read() {
    const Entry* current = m_session.attempts.current();
    const Entry entry = current != nullptr ? *current : Entry();
    const auto trace = entry.stage == Entry::Stage::Done ? entry.attempt.execution.trace : nullptr;
    if (trace == std::exchange(m_trace, trace)) {
        co_return;
    }
    m_shown = {};
    m_pointed = -1;
    if (!entry.isWhatIf) {
        m_original = {};
    }
    emit changed();
    if (!trace) {
        co_return;
    }
    const QPointer self(this);
    const auto work = [question = entry.inputs.value("question"), attempt = entry.attempt] {
        return Reading{question, attempt.program, findLinks(question, attempt.program, attempt.execution),
                       findHints(question, attempt.program, attempt.execution)};
    };
    const Reading reading = co_await inBackground(work);
    if (self && trace == m_trace) {
        m_shown = reading;
        if (!entry.isWhatIf || m_original.links.isEmpty()) {
            m_original = reading;
        }
        emit changed();
    }
}

void Explanation::followQuestion() {
    const Entry* shown = m_session.attempts.current();
    const auto changes = retypedQuantities(m_original.question, m_original.links, m_session.inputs().value("question"));
    if (shown == nullptr || !changes || (changes->isEmpty() && !shown->isWhatIf)) {
        return;
    }
    const Result<Variation> varied = changes->isEmpty() ? Variation{m_original.question, m_original.program}
                                                        : vary(m_original.question, m_original.program, *changes);
    if (varied) {
        m_session.edits.tryWhatIf(varied->program, m_session.inputs());
    } else {
        emit cannotFollow(varied.error().message);
    }
}

} // namespace pal::ui
