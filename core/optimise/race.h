#pragma once

#include "core/optimise/candidates.h"

#include <QSet>

namespace pal::optimising {

/// A candidate, and how it has fared on the validation rows.
struct Entrant {
    Candidate candidate;
    int rows = 0;
    QSet<int> right; ///< By the rows' numbers.
    QString fault;   ///< Why it was dropped, if a whole wave of its rows got no reply.

    [[nodiscard]] int misses() const { return rows - static_cast<int>(right.size()); }
};

/// Successive halving: all the challengers get a few rows, the better half twice as many, and so on, until one has had
/// them all. A challenger is dropped as soon as it has missed as many as the holder did in all.
class Race {
public:
    static constexpr int mostChallengers = 16;

    /// The most challengers that a race over so many rows has room for.
    static int fieldFor(int rows, int room);

    /// The holder has had every row. `room` says how many more rows may be asked.
    Race(Trials& trials, const Portion& rows, const Entrant& holder, const QList<Candidate>& challengers,
         std::function<int()> room);

    QCoro::Task<Result<>> run();

    /// Also after an error.
    [[nodiscard]] const std::vector<Entrant>& entrants() const { return m_entrants; }
    /// One that has had every row, and got more of them right than the holder. Otherwise null.
    [[nodiscard]] const Entrant* winner() const;
    /// Whether there was no room even for the leader to finish.
    [[nodiscard]] bool lackedRoom() const { return m_lackedRoom; }

private:
    [[nodiscard]] bool isOut(const Entrant& entrant) const;
    /// Gives the next rows to entrants that have had equally many.
    QCoro::Task<Result<>> advance(QList<Entrant*> field, int rows);

    Trials& m_trials;
    Portion m_rows;
    const int m_size;
    const int m_holderMisses;
    std::vector<Entrant> m_entrants;
    const std::function<int()> m_room;
    bool m_lackedRoom = false;
};

} // namespace pal::optimising
