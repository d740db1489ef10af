#pragma once

#include <QCoroTask>
#include <QTimer>

#include <chrono>
#include <functional>
#include <stop_token>

namespace pal {

/// Lets a coroutine wait for the first of some signals, a time limit and a stop request. It always resumes from the
/// event loop, never inside the signal or the request, so the coroutine is free to delete what it waited for.
class Waiter {
public:
    explicit Waiter(const std::stop_token& stop);

    template <typename Sender, typename Signal>
    void wakeOn(const Sender* sender, Signal signal) {
        QObject::connect(sender, signal, &m_timer, [this] { wake(); });
    }

    /// False if the time ran out. A signal or stop request that came since the last wait counts.
    QCoro::Task<bool> wait(std::chrono::milliseconds limit);
    void wake();

private:
    QTimer m_timer;
    bool m_woken = false;
    std::stop_callback<std::function<void()>> m_onStop;
};

/// Ends early when a stop is requested.
QCoro::Task<> pauseFor(std::chrono::milliseconds time, std::stop_token stop);

} // namespace pal
