#pragma once

#include "ui/widgets/chart.h"

namespace pal::ui {

class Desk;

/// The accuracy of each run over the shown run's rows, with its interval. Each model has a colour and a shape.
class AccuracyChart final : public Chart {
    Q_OBJECT

public:
    enum class Across : std::uint8_t { Versions, Cost };

    AccuracyChart(Desk& desk, Across across);

protected:
    QList<Mark> draw(QPainter& painter, const QRectF& room) const override;

private:
    Desk& m_desk;
    Across m_across;
};

} // namespace pal::ui
