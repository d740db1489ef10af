#include "ui/explain/sweep_chart.h"

#include "ui/theme/theme.h"
#include "ui/widgets/scale.h"

#include <QPainter>

namespace pal::ui {
namespace {

QString tickText(double value, const Scale& scale) {
    return QString::number(std::abs(value) < scale.step / 1000 ? 0 : value, 'g', 7);
}

} // namespace

SweepChart::SweepChart(std::function<void(double)> choose)
    : Chart("sweepChart", tr("The answer")), m_choose(std::move(choose)) {}

void SweepChart::begin(const Link& link, const QList<double>& values, const QString& note) {
    m_link = link;
    m_values = values;
    m_note = note;
    m_points.clear();
    setAccessibleName(values.isEmpty() ? tr("The answer") : tr("The answer, as “%1” changes").arg(link.text));
    update();
}

void SweepChart::add(const SweepPoint& point) {
    const Execution& execution = point.execution;
    const QString result = point.answer ? QString::number(*point.answer, 'g', 12)
                                        : execution.answer.value_or(execution.error.value_or(Fault()).type).left(60);
    const bool isPlotted = point.answer && std::abs(*point.answer) < 1e300;
    m_points << Point{point.value, isPlotted ? point.answer : std::nullopt,
                      tr("%1 gives %2").arg(QString::number(point.value, 'g', 15), result.simplified())};
    update();
}

QList<Chart::Mark> SweepChart::draw(QPainter& painter, const QRectF& room) const {
    QList<double> answers;
    for (const Point& point : m_points) {
        answers << (point.answer ? QList{*point.answer} : QList<double>());
    }
    if (answers.isEmpty()) {
        drawNote(painter, room,
                 !m_note.isEmpty()                   ? m_note
                 : m_points.size() < m_values.size() ? tr("Running…")
                                                     : tr("No answer was a number: %1.").arg(m_points.value(0).text));
        return {};
    }
    const auto [least, most] = std::ranges::minmax(answers);
    const bool isFlat = most - least <= 1e-9 * std::abs(most);
    const double spread = isFlat ? std::max(1.0, std::abs(most) / 2) : 0;
    const Scale up = Scale::around(least - spread, most + spread);
    const Scale along = Scale::around(m_values.first(), m_values.last());
    const QFontMetricsF metrics(painter.font());
    double margin = 0;
    for (const double tick : up.ticks()) {
        margin = std::max(margin, metrics.horizontalAdvance(tickText(tick, up)));
    }
    const double line = metrics.height();
    const QRectF area = room.adjusted(margin + gap, line / 2, -largeGap, -line - smallGap);
    const auto xOf = [&](double value) { return area.left() + along.share(value) * area.width(); };
    const auto yOf = [&](double answer) { return area.bottom() - up.share(answer) * area.height(); };

    for (const double tick : up.ticks()) {
        const double y = std::round(yOf(tick)) + 0.5;
        painter.setPen(colour(Colour::Border));
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(colour(Colour::Muted));
        painter.drawText(QRectF(room.left(), y - line / 2, margin, line), Qt::AlignRight, tickText(tick, up));
    }
    double written = -1;
    for (const double tick : along.ticks()) {
        QRectF box({0, area.bottom() + smallGap}, metrics.size(Qt::TextSingleLine, tickText(tick, along)));
        box.moveLeft(std::min(xOf(tick) - box.width() / 2, width() - box.width()));
        if (box.left() > written) {
            painter.drawText(box, Qt::TextDontClip, tickText(tick, along));
            written = box.right() + gap;
        }
    }
    if (m_link.value >= along.low && m_link.value <= along.high) {
        painter.setPen(QPen(colour(Colour::Warning), 1, Qt::DashLine));
        painter.drawLine(QLineF(xOf(m_link.value), area.top(), xOf(m_link.value), area.bottom()));
    }

    QList<Mark> marks;
    const double strip = (xOf(m_values.last()) - xOf(m_values.first())) / static_cast<double>(m_values.size() - 1);
    std::optional<QPointF> before;
    painter.setBrush(colour(Colour::Accent));
    for (const Point& point : m_points) {
        const QPointF at(xOf(point.value), point.answer ? yOf(*point.answer) : area.bottom());
        painter.setPen(QPen(colour(point.answer ? Colour::Accent : Colour::Fail), 1.5));
        if (point.answer) {
            painter.drawLine(before.value_or(at), at);
            painter.drawEllipse(at, 1.5, 1.5);
        } else {
            painter.drawLine(at - QPointF(3, 3), at + QPointF(3, 3));
            painter.drawLine(at - QPointF(3, -3), at + QPointF(3, -3));
        }
        before = point.answer ? std::optional(at) : std::nullopt;
        marks << Mark{{at.x() - strip / 2, area.top(), strip, area.height()}, point.text, [this, value = point.value] {
                          m_choose(value);
                      }};
    }
    if (isFlat && answers.size() == m_values.size()) {
        drawNote(painter, area.adjusted(0, 0, 0, -area.height() / 2), tr("This number has no effect."));
    }
    return marks;
}

} // namespace pal::ui
