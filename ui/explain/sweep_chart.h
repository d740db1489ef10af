#pragma once

#include "core/explain/what_if.h"
#include "ui/widgets/chart.h"

namespace pal::ui {

/// The answer against one number of the question.
class SweepChart : public Chart {
    Q_OBJECT

public:
    explicit SweepChart(std::function<void(double value)> choose);

    /// With no points yet. `note` stands in their place.
    void begin(const Link& link, const QList<double>& values, const QString& note = {});
    void add(const SweepPoint& point);

private:
    struct Point {
        double value = 0;
        std::optional<double> answer;
        QString text;
    };

    QList<Mark> draw(QPainter& painter, const QRectF& room) const override;

    std::function<void(double)> m_choose;
    Link m_link;
    QList<double> m_values;
    QList<Point> m_points;
    QString m_note;
};

} // namespace pal::ui
