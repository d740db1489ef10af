#include "ui/session/playback.h"

#include "core/base/background.h"
#include "core/debug/origin.h"
#include "core/solve/part.h"

#include <QPointer>

namespace pal::ui {

Replay::Replay(Execution finished, Job ran)
    : execution(std::move(finished)), job(std::move(ran)), trace(*execution.trace), timeline(trace), loops(trace) {}

Playback::Playback(const AttemptList& attempts) : m_attempts(attempts) {
    connect(&attempts, &AttemptList::currentChanged, this, &Playback::followSelection);
    connect(&attempts, &AttemptList::concealedChanged, this, [this] {
        if (m_replay) {
            // Whoever has stepped some way is left there.
            m_cursor->seek(isConcealed() || step() == 0 ? firstShown() : step());
            emit stepChanged();
        }
    });
}

Playback::~Playback() {
    m_originSearch.request_stop();
}

std::size_t Playback::firstShown() const {
    return isConcealed() ? 0 : m_replay->trace.size() - 1;
}

void Playback::followSelection() {
    const Entry* entry = m_attempts.current();
    const bool done = entry != nullptr && entry->stage == Entry::Stage::Done;
    // While an edit runs, the steps before it stay, so that typing does not make the pane flicker.
    if (entry != nullptr && entry->isEdit && !done) {
        m_wanted.reset();
        m_stale = true;
        emit stepChanged();
        return;
    }
    const auto wanted = done ? entry->attempt.execution.trace : nullptr;
    if (wanted && wanted == m_wanted) {
        return;
    }
    m_wanted = wanted;
    if (wanted && wanted->size() > 0) {
        index(entry->attempt.execution, jobOf(entry->attempt, entry->environment));
    } else {
        adopt(nullptr);
    }
}

QCoro::Task<> Playback::index(Execution execution, Job job) {
    constexpr std::size_t quickSteps = 100'000;
    const auto work = [execution, job] { return std::make_shared<const Replay>(execution, job); };
    if (execution.trace->size() <= quickSteps) {
        adopt(work());
        co_return;
    }
    const QPointer self(this);
    adopt(nullptr);
    const auto replay = co_await inBackground(work);
    if (self && m_wanted == execution.trace) {
        adopt(replay);
    }
}

void Playback::adopt(std::shared_ptr<const Replay> replay) {
    m_stale = false;
    m_workings.clear();
    m_cursor.reset();
    m_workingReader.reset();
    auto earlier = std::exchange(m_replay, std::move(replay));
    if (m_replay) {
        m_cursor.emplace(m_replay->trace).seek(firstShown());
        m_workingReader.emplace(m_replay->timeline, m_replay->execution.outputView());
    }
    emit replayChanged();
    emit stepChanged();
    // Freeing millions of steps would take a frame or more.
    QThreadPool::globalInstance()->start([earlier = std::move(earlier)] {});
    findOrigin();
}

void Playback::goTo(debug::Timeline::Move step) {
    if (m_cursor && step && *step < m_replay->trace.size() && *step != m_cursor->step()) {
        m_cursor->seek(*step);
        emit stepChanged();
    }
}

void Playback::goToLine(int line) {
    if (m_replay) {
        const bool isFirst = static_cast<int>(m_replay->trace.mark(0).line) == line;
        goTo(isFirst ? 0 : m_replay->timeline.toLine(0, {line}, debug::Direction::Forward));
    }
}

QString Playback::workingOn(int line) {
    const auto latest = m_workingReader && !m_stale ? m_replay->timeline.latestOn(line, step()) : std::nullopt;
    if (!latest) {
        return {};
    }
    constexpr qsizetype maxRemembered = 10'000;
    if (m_workings.size() > maxRemembered) {
        m_workings.clear();
    }
    if (!m_workings.contains(*latest)) {
        m_workings.insert(*latest, QString::fromStdString(m_workingReader->at(*latest).text()));
    }
    return m_workings.value(*latest);
}

void Playback::showOrigin(bool show) {
    m_showsOrigin = show;
    findOrigin();
}

QCoro::Task<> Playback::findOrigin() {
    std::exchange(m_originSearch, {}).request_stop();
    m_origin.reset();
    emit originChanged();
    if (!m_showsOrigin || !m_replay || !m_replay->execution.answerIsTraced()) {
        co_return;
    }
    const std::stop_token stop = m_originSearch.get_token();
    const auto work = [replay = m_replay, stop] {
        return debug::linesFeedingAnswer(replay->trace, replay->execution.answerSource.toStdString(),
                                         replay->execution.outputView(), stop);
    };
    const std::vector<int> lines = co_await inBackground(work);
    if (!stop.stop_requested()) {
        m_origin = lines;
        emit originChanged();
    }
}

} // namespace pal::ui
