#pragma once

#include <QCoroTask>
#include <QList>

#include <memory>
#include <stop_token>

namespace pal {

class Waiter;

/// Lets only so many coroutines through at a time, in the order in which they came.
class Turnstile {
public:
    /// The place is given up with the last copy.
    using Pass = std::shared_ptr<void>;

    explicit Turnstile(int places) : m_places(places) {}

    /// Returns early when a stop is requested.
    QCoro::Task<Pass> enter(std::stop_token stop);
    [[nodiscard]] bool hasRoom(int places = 1) const { return m_line.size() + places <= m_places; }

private:
    qsizetype m_places;
    QList<Waiter*> m_line; ///< Those inside, then those who wait.
};

} // namespace pal
