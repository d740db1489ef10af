#include "core/model/turnstile.h"

#include "core/model/waiter.h"

namespace pal {

QCoro::Task<Turnstile::Pass> Turnstile::enter(std::stop_token stop) {
    const auto leave = [this](Waiter* leaving) {
        m_line.removeOne(leaving);
        delete leaving;
        if (m_line.size() >= m_places) {
            m_line[m_places - 1]->wake();
        }
    };
    const std::shared_ptr<Waiter> waiter(new Waiter(stop), leave);
    m_line << waiter.get();
    while (m_line.indexOf(waiter.get()) >= m_places && !stop.stop_requested()) {
        co_await waiter->wait(std::chrono::hours(1));
    }
    co_return Pass(waiter);
}

} // namespace pal
