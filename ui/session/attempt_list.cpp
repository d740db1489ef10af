#include "ui/session/attempt_list.h"

#include "core/solve/chain.h"
#include "core/solve/react_text.h"
#include "ui/widgets/row_list.h"

namespace pal::ui {

QString Entry::title() const {
    const int sample = attempt.request.sample + 1;
    if (const QString part = partTitle(attempt, samples); !part.isEmpty() && (!isWhatIf || follows != 0)) {
        return follows != 0 ? AttemptList::tr("%1, run again").arg(part)
               : isEdit     ? AttemptList::tr("%1, your edit").arg(part)
                            : part;
    }
    return isWhatIf              ? AttemptList::tr("What if")
           : isEdit              ? AttemptList::tr("Your edit")
           : samples == 1        ? AttemptList::tr("Attempt %1").arg(attempt.number)
           : attempt.number == 1 ? AttemptList::tr("Sample %1").arg(sample)
                                 : AttemptList::tr("Sample %1, try %2").arg(sample).arg(attempt.number);
}

QString Entry::state() const {
    if (stage != Stage::Done) {
        return stage == Stage::Writing   ? AttemptList::tr("Writing…")
               : stage == Stage::Waiting ? AttemptList::tr("Not run yet")
                                         : AttemptList::tr("Running…");
    }
    switch (attempt.execution.outcome) {
    case Outcome::Ok:
        return AttemptList::tr("Answered");
    case Outcome::SyntaxError:
    case Outcome::RuntimeError:
        return attempt.execution.error.value_or(Fault()).type;
    case Outcome::Memory:
        return AttemptList::tr("Too large");
    case Outcome::Denied:
        return AttemptList::tr("Not allowed");
    case Outcome::NoAnswer:
        return isObserved(attempt.execution) ? AttemptList::tr("Observed") : AttemptList::tr("No answer");
    case Outcome::Timeout:
        return AttemptList::tr("Out of time");
    case Outcome::Crashed:
        return AttemptList::tr("Crashed");
    case Outcome::NoProgram:
        return attempt.execution.error.value_or(Fault()).type == needsModelError ? AttemptList::tr("Needs the model")
                                                                                 : AttemptList::tr("No program");
    case Outcome::InvalidAnswer:
        return AttemptList::tr("Invalid answer");
    case Outcome::Truncated:
        return AttemptList::tr("Cut off");
    case Outcome::ModelError:
        return AttemptList::tr("No reply");
    case Outcome::Cancelled:
        return AttemptList::tr("Stopped");
    }
    return {};
}

Colour Entry::tint() const {
    const Outcome outcome = attempt.execution.outcome;
    return stage != Stage::Done || outcome == Outcome::Cancelled || isOutvoted || isObserved(attempt.execution) ||
                   attempt.execution.error.value_or(Fault()).type == needsModelError
               ? Colour::Muted
           : outcome == Outcome::Ok ? Colour::Pass
                                    : Colour::Fail;
}

int AttemptList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

QVariant AttemptList::data(const QModelIndex& index, int role) const {
    const Entry& entry = m_entries[index.row()];
    if (role == Qt::DisplayRole) {
        constexpr qsizetype maxAnswerCharacters = 60;
        const auto& answer = entry.attempt.execution.answer;
        const bool answered = entry.stage == Entry::Stage::Done && answer && !m_isConcealed;
        if (entry.stage == Entry::Stage::Done && isObserved(entry.attempt.execution) && !m_isConcealed) {
            Execution start = entry.attempt.execution;
            start.output = start.output.left(maxAnswerCharacters);
            return entry.title() + '\n' + tr("Saw: %1").arg(observationOf(start, {}).simplified());
        }
        return entry.title() + '\n' +
               (answered ? tr("Answer: %1").arg(answer->left(maxAnswerCharacters).simplified())
                         : entry.state().simplified());
    }
    if (role == TagRole) {
        return entry.votes > 0              ? tr("%1 of %2").arg(entry.votes).arg(entry.samples)
               : entry.attempt.reply.cached ? tr("cached")
                                            : QString();
    }
    if (role == Qt::DecorationRole) {
        const Colour tint = entry.tint();
        return icon(entry.stage != Entry::Stage::Done     ? "hourglass-split"
                    : isObserved(entry.attempt.execution) ? "eye"
                    : tint == Colour::Pass                ? "check-circle-fill"
                    : tint == Colour::Fail                ? "x-circle-fill"
                                                          : "dash-circle",
                    tint);
    }
    return {};
}

int AttemptList::rowOf(int id) const {
    const auto found = std::ranges::find(m_entries, id, &Entry::id);
    return found == m_entries.end() ? -1 : static_cast<int>(found - m_entries.begin());
}

const Entry* AttemptList::find(int id) const {
    const int row = rowOf(id);
    return row < 0 ? nullptr : &m_entries[row];
}

QList<Attempt> AttemptList::turnsUpTo(const Entry& last) const {
    QList<Attempt> turns;
    for (const Entry& entry : m_entries) {
        const Attempt& turn = entry.attempt;
        if (!entry.isEdit && turn.request.sample == last.attempt.request.sample && turn.stage == last.attempt.stage &&
            turn.round < last.attempt.round) {
            turns << turn;
        }
    }
    return turns << last.attempt;
}

int AttemptList::add(Entry entry) {
    entry.id = ++m_lastId;
    const auto row =
        static_cast<int>(entry.isEdit ? m_entries.size() : std::ranges::count(m_entries, false, &Entry::isEdit));
    beginInsertRows({}, row, row);
    m_entries.insert(row, std::move(entry));
    endInsertRows();
    return m_lastId;
}

void AttemptList::update(int id, const std::function<void(Entry&)>& change) {
    if (const int row = rowOf(id); row >= 0) {
        change(m_entries[row]);
        emit dataChanged(index(row), index(row));
        if (id == m_currentId) {
            emit currentChanged();
        }
    }
}

void AttemptList::remove(int id) {
    if (const int row = rowOf(id); row >= 0) {
        if (id == m_currentId) {
            select(m_entries.value(row > 0 ? row - 1 : 1).id);
        }
        beginRemoveRows({}, row, row);
        m_entries.removeAt(row);
        endRemoveRows();
    }
}

void AttemptList::removeModelAttempts() {
    select(0);
    for (const Entry& entry : QList(m_entries)) {
        if (entry.isWhatIf) {
            remove(entry.id);
        }
    }
    while (!m_entries.isEmpty() && !m_entries.first().isEdit) {
        remove(m_entries.first().id);
    }
}

void AttemptList::groupSamples(const QList<int>& first) {
    beginResetModel();
    std::ranges::stable_sort(m_entries, {}, [&](const Entry& entry) {
        const int sample = entry.attempt.request.sample;
        return std::pair(entry.isEdit, first.contains(sample) ? first.indexOf(sample) : first.size() + sample);
    });
    endResetModel();
}

void AttemptList::select(int id) {
    if (id != std::exchange(m_currentId, id)) {
        emit currentChanged();
    }
}

void AttemptList::conceal(bool concealed) {
    if (concealed != std::exchange(m_isConcealed, concealed)) {
        if (!m_entries.isEmpty()) {
            emit dataChanged(index(0), index(rowCount() - 1));
        }
        emit currentChanged();
        emit concealedChanged();
    }
}

} // namespace pal::ui
