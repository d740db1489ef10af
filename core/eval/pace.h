#pragma once

#include <QElapsedTimer>

#include <deque>
#include <optional>

namespace pal {

/// How fast rows are getting done of late, so that a burst of cached replies is soon forgotten.
class Pace {
public:
    Pace() { m_clock.start(); }

    void note(int done) {
        constexpr std::size_t fewestPoints = 20;
        constexpr qint64 memoryMs = 30'000;
        if (m_points.empty() || m_points.back().done != done) {
            m_points.push_back({m_clock.elapsed(), done});
        }
        while (m_points.size() > fewestPoints && m_clock.elapsed() - m_points.front().ms > memoryMs) {
            m_points.pop_front();
        }
    }

    [[nodiscard]] std::optional<double> secondsFor(int rows) const {
        if (m_points.size() < 2) {
            return std::nullopt;
        }
        const auto ms = static_cast<double>(m_points.back().ms - m_points.front().ms);
        return rows * ms / 1000 / (m_points.back().done - m_points.front().done);
    }

private:
    struct Point {
        qint64 ms = 0;
        int done = 0;
    };

    QElapsedTimer m_clock;
    std::deque<Point> m_points;
};

} // namespace pal
