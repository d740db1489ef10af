#include "core/model/waiter.h"

#include <QCoroTimer>

namespace pal {

using namespace std::chrono_literals;

Waiter::Waiter(const std::stop_token& stop) : m_onStop(stop, [this] { wake(); }) {
    m_timer.setSingleShot(true);
}

QCoro::Task<bool> Waiter::wait(std::chrono::milliseconds limit) {
    m_timer.start(m_woken ? 0ms : std::max(limit, 0ms));
    co_await m_timer;
    co_return std::exchange(m_woken, false);
}

void Waiter::wake() {
    if (!std::exchange(m_woken, true) && m_timer.isActive()) {
        m_timer.start(0ms);
    }
}

QCoro::Task<> pauseFor(std::chrono::milliseconds time, std::stop_token stop) {
    Waiter waiter(stop);
    co_await waiter.wait(time);
}

} // namespace pal
