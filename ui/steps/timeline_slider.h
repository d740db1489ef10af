#pragma once

#include "ui/session/playback.h"

#include <QSlider>

namespace pal::ui {

/// A slider over the steps. Its track plots the line of each step, so loops and calls show as shapes.
class TimelineSlider : public QSlider {
    Q_OBJECT

public:
    explicit TimelineSlider(Playback& playback);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRectF track() const;

    Playback& m_playback;
};

} // namespace pal::ui
