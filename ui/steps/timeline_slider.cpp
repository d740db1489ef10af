#include "ui/steps/timeline_slider.h"

#include <QMouseEvent>
#include <QPainter>

namespace pal::ui {

TimelineSlider::TimelineSlider(Playback& playback) : QSlider(Qt::Horizontal), m_playback(playback) {
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setToolTip(tr("Drag to move through the run. Higher marks are earlier lines."));
    setFixedHeight(2 * fontMetrics().height() + gap);
    setCursor(Qt::PointingHandCursor);
    connect(this, &QSlider::valueChanged, this, [this](int step) { m_playback.goTo(step); });
    connect(&playback, &Playback::stepChanged, this, [this] {
        const QSignalBlocker quiet(this);
        const auto& replay = m_playback.replay();
        setMaximum(replay ? static_cast<int>(replay->trace.size()) - 1 : 0);
        setPageStep(std::max(1, maximum() / 10));
        setValue(replay ? static_cast<int>(m_playback.step()) : 0);
        update();
    });
}

QRectF TimelineSlider::track() const {
    return QRectF(rect()).adjusted(gap, 2, -gap, -smallGap);
}

void TimelineSlider::paintEvent(QPaintEvent* /*event*/) {
    const auto& replay = m_playback.replay();
    if (!replay) {
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colour(hasFocus() ? Colour::Accent : Colour::Border));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(track().adjusted(-0.5, -0.5, 0.5, 0.5), 3, 3);

    const QRectF plot = track().adjusted(2, smallGap, -2, -smallGap - 2);
    const auto steps = static_cast<double>(replay->trace.size());
    const double lastLine = std::max(2, replay->trace.lastLine());
    const double samples = std::min(steps, 3 * plot.width());
    const double markWidth = std::max(1.0, plot.width() / steps - 1);
    const double now = plot.left() + (value() + 0.5) / steps * plot.width();
    const QColor past = colour(Colour::Accent);
    const QColor ahead = colour(Colour::Faint);
    for (int sample = 0; sample < samples; ++sample) {
        // The odd offset keeps the samples from falling in time with a loop.
        const auto step = std::min(replay->trace.size() - 1, static_cast<std::size_t>(sample * steps / samples) +
                                                                 (steps > 4 * samples ? sample % 3 : 0));
        const double height = std::min(1.0, (replay->trace.mark(step).line - 1.0) / (lastLine - 1));
        painter.fillRect(
            QRectF(plot.left() + sample / samples * plot.width(), plot.top() + height * plot.height(), markWidth, 2),
            step <= m_playback.step() ? past : ahead);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(Colour::Text));
    painter.drawRoundedRect(QRectF(now - 1.5, 0, 3, height() - 2), 1.5, 1.5);
}

void TimelineSlider::mousePressEvent(QMouseEvent* event) {
    setFocus();
    mouseMoveEvent(event);
}

void TimelineSlider::mouseMoveEvent(QMouseEvent* event) {
    const double share = std::clamp((event->position().x() - track().left()) / track().width(), 0.0, 1.0);
    setValue(static_cast<int>(share * (maximum() + 1)));
}

} // namespace pal::ui
