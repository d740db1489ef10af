#include "ui/explain/explanation.h"

#include "core/base/background.h"
#include "core/explain/retyped.h"
#include "core/solve/part.h"
#include "ui/session/session.h"

#include <QPointer>

namespace pal::ui {

Explanation::Explanation(Session& session, QObject* parent) : QObject(parent), m_session(session) {
    connect(&session.attempts, &AttemptList::currentChanged, this, [this] { read(); });
    connect(&session, &Session::inputsChanged, this, &Explanation::followQuestion);
    connect(&session, &Session::workedChanged, this, [this] { lineUp(); });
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
    const bool isShown = entry.stage == Entry::Stage::Done && !m_session.attempts.isConcealed();
    const auto trace = isShown ? entry.attempt.execution.trace : nullptr;
    if (trace == std::exchange(m_trace, trace)) {
        co_return;
    }
    m_shown = {};
    m_pointed = -1;
    if (!entry.isWhatIf || m_session.attempts.isConcealed()) {
        m_original = {};
    }
    emit changed();
    lineUp();
    if (!trace) {
        co_return;
    }
    const QPointer self(this);
    const auto work = [question = entry.inputs.value("question"), attempt = entry.attempt, isEdit = entry.isEdit] {
        return Reading{question, attempt.program, linksOf(attempt, question),
                       isEdit ? hintsAbout(attempt, question) : attempt.hints};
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

void Explanation::lineUpWith(int id) {
    m_against = id;
    lineUp();
}

QCoro::Task<> Explanation::lineUp() {
    const int asked = ++m_lineUps;
    const Entry* shown = m_session.attempts.current();
    const Entry* other = m_session.attempts.find(m_against);
    const Execution against = other != nullptr && other != shown ? other->attempt.execution : Execution();
    const Session::Worked worked = m_session.worked();
    Divergence found;
    if (m_trace && (against.trace || !worked.text.trimmed().isEmpty())) {
        const QPointer self(this);
        const auto work = [own = shown->attempt.execution, against, worked] {
            return against.trace ? firstDivergence(own, against)
                   : worked.source == Session::Worked::Source::Model
                       ? firstDivergence(own, worked.text, tr("the model's chain of thought"))
                       : firstDivergence(own, worked.text);
        };
        found = co_await inBackground(work);
        if (!self || asked != m_lineUps) {
            co_return;
        }
    }
    m_divergence = found;
    emit divergenceChanged();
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
