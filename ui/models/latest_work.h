#pragma once

#include <QtGlobal>

#include <stop_token>
#include <utility>

namespace pal::ui {

/// Stops a widget's coroutine when newer work replaces it, or the widget goes. One that finds its token stopped after
/// a co_await must not touch the widget.
class LatestWork {
public:
    LatestWork() = default;
    ~LatestWork() { stop(); }
    Q_DISABLE_COPY_MOVE(LatestWork)

    [[nodiscard]] std::stop_token begin() {
        std::exchange(m_stop, {}).request_stop();
        return m_stop.get_token();
    }
    void stop() { m_stop.request_stop(); }

private:
    std::stop_source m_stop;
};

} // namespace pal::ui
