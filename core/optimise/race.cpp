#include "core/optimise/race.h"

#include <algorithm>
#include <bit>

namespace pal::optimising {
namespace {

/// If the leader falls short, the runners-up get their turn.
constexpr int mostFinalists = 3;

/// The rows after which the field is first halved.
int firstRung(qsizetype field, int rows) {
    return std::max(Goal::leastRowsInPart, rows / static_cast<int>(std::bit_ceil(static_cast<std::size_t>(field))));
}

int costOfRace(int field, int rows) {
    int cost = 0;
    int done = 0;
    for (int rung = firstRung(field, rows); field > 1 && done < rows; rung *= 2, field = (field + 1) / 2) {
        cost += field * (std::min(rung, rows) - done);
        done = std::min(rung, rows);
    }
    return cost + rows - done;
}

/// The holder's misses and hits by turns, so that even the first few rows show both what is fixed and what is broken.
Portion alternating(const Portion& rows, const QSet<int>& right) {
    Portion missed;
    Portion hit;
    for (const StoredRow& stored : rows) {
        (right.contains(stored.row.number) ? hit : missed) << stored;
    }
    Portion ordered;
    for (qsizetype index = 0; ordered.size() < rows.size(); ++index) {
        ordered << missed.mid(index, 1) << hit.mid(index, 1);
    }
    return ordered;
}

} // namespace

int Race::fieldFor(int rows, int room) {
    int field = mostChallengers;
    while (field > 0 && costOfRace(field, rows) > room) {
        --field;
    }
    return field;
}

Race::Race(Trials& trials, const Portion& rows, const Entrant& holder, const QList<Candidate>& challengers,
           std::function<int()> room)
    : m_trials(trials), m_rows(alternating(rows, holder.right)), m_size(static_cast<int>(rows.size())),
      m_holderMisses(holder.misses()), m_room(std::move(room)) {
    for (const Candidate& candidate : challengers) {
        m_entrants.push_back({candidate});
    }
}

bool Race::isOut(const Entrant& entrant) const {
    return entrant.misses() >= m_holderMisses || !entrant.fault.isEmpty();
}

const Entrant* Race::winner() const {
    const Entrant* best = nullptr;
    for (const Entrant& entrant : m_entrants) {
        if (entrant.rows == m_size && !isOut(entrant) && (best == nullptr || entrant.misses() < best->misses())) {
            best = &entrant;
        }
    }
    return best;
}

QCoro::Task<Result<>> Race::advance(QList<Entrant*> field, int rows) {
    QList<Template> templates;
    for (const Entrant* entrant : std::as_const(field)) {
        templates << parseTemplate(entrant->candidate.text).value_or(Template());
    }
    const Portion next = m_rows.mid(field.first()->rows, rows);
    const Result<QList<QList<Trial>>> all = co_await m_trials.run(templates, next);
    for (qsizetype index = 0; all && index < field.size(); ++index) {
        const QList<Trial>& trials = all->at(index);
        Entrant& entrant = *field[index];
        entrant.rows += static_cast<int>(trials.size());
        for (const Trial& trial : trials) {
            if (trial.isRight()) {
                entrant.right << trial.row.number;
            }
        }
        entrant.fault = std::ranges::all_of(trials, &Trial::isFault) ? trials.first().grading.explanation : QString();
    }
    co_return all.map([](const auto&) {});
}

QCoro::Task<Result<>> Race::run() {
    // The best first. Those past `alive` are in the order in which they fell behind, the latest first.
    QList<Entrant*> field;
    for (Entrant& entrant : m_entrants) {
        field << &entrant;
    }
    qsizetype alive = field.size();
    for (int done = 0, rung = firstRung(alive, m_size); alive > 1 && done < m_size;) {
        const int step = std::min({Trials::wave, rung - done, m_size - done});
        // Whatever repairs have cost, there must be room for one to finish.
        alive = std::min<qsizetype>(alive, (m_room() - (m_size - done - step)) / step);
        if (alive <= 1) {
            break;
        }
        const QList<Entrant*> running = field.first(alive);
        if (const Result<> advanced = co_await advance(running, step); !advanced) {
            co_return advanced;
        }
        done += step;
        const auto rank = [this](const Entrant* entrant) { return std::pair(isOut(*entrant), entrant->misses()); };
        std::ranges::stable_sort(field.begin(), field.begin() + alive, {}, rank);
        const qsizetype hopeful =
            std::ranges::count(running, false, [this](const Entrant* one) { return isOut(*one); });
        alive = std::min(hopeful, done == rung ? (alive + 1) / 2 : alive);
        rung *= done == rung ? 2 : 1;
    }
    field.removeIf([this](const Entrant* entrant) { return isOut(*entrant); });
    field.resize(std::min<qsizetype>(field.size(), mostFinalists));
    m_lackedRoom = !field.isEmpty() && m_size - field.first()->rows > std::max(0, m_room());
    for (Entrant* finalist : std::as_const(field)) {
        const QList<Entrant*> alone{finalist};
        const bool isTried = winner() == nullptr && m_size - finalist->rows <= m_room();
        while (isTried && finalist->rows < m_size && !isOut(*finalist)) {
            if (const Result<> advanced = co_await advance(alone, Trials::wave); !advanced) {
                co_return advanced;
            }
        }
    }
    co_return Result<>();
}

} // namespace pal::optimising
