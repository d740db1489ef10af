#include "ui/datasets/accuracy_chart.h"

#include "core/eval/series.h"
#include "core/eval/wording.h"
#include "ui/datasets/desk.h"
#include "ui/widgets/scale.h"

#include <QPainter>
#include <QRegularExpression>

#include <array>
#include <cmath>
#include <numbers>

namespace pal::ui {
namespace {

QStringList distinct(const QList<RunPoint>& points, QString RunPoint::* part) {
    QStringList values;
    for (const RunPoint& point : points) {
        values << point.*part;
    }
    values.removeDuplicates();
    return values;
}

/// Draws axes and points into a rectangle.
class Plot {
public:
    Plot(QPainter& painter, const QRectF& room, const QList<RunPoint>& points, const QStringList& models)
        : m_painter(painter), m_metrics(painter.fontMetrics()), m_models(models) {
        double least = 1;
        double most = 0;
        for (const RunPoint& point : points) {
            least = std::min(least, point.accuracy.low);
            most = std::max(most, point.accuracy.high);
        }
        m_percent = Scale::around(100 * least, 100 * most);
        const double line = m_metrics.height();
        const bool hasVariant =
            std::ranges::any_of(points, [](const RunPoint& point) { return point.version.contains(" ("); });
        area = room.adjusted(m_metrics.horizontalAdvance("100%") + largeGap, line + largeGap, -2 * largeGap,
                             -(hasVariant ? 2 : 1) * line - smallGap);
        drawLegend({room.topLeft(), QSizeF(room.width(), line)});
        for (const double tick : m_percent.ticks()) {
            const double y = std::round(yOf(tick / 100)) + 0.5;
            painter.setPen(colour(Colour::Border));
            painter.drawLine(QLineF(area.left(), y, area.right(), y));
            painter.setPen(colour(Colour::Muted));
            painter.drawText(QRectF(room.left(), y - line / 2, area.left() - room.left() - smallGap, line),
                             Qt::AlignRight | Qt::TextDontClip, QString::number(tick) + '%');
        }
    }

    [[nodiscard]] QPointF placeOf(double share, const RunPoint& point) const {
        return {area.left() + share * area.width(), yOf(point.accuracy.value)};
    }

    void drawTick(double share, const QString& text, double width) {
        m_painter.setPen(colour(Colour::Muted));
        // A variant's change goes under its template's name.
        static const QRegularExpression variant(R"(\A(.+?) \((.+)\)( v\d+)\z)");
        const QRegularExpressionMatch parts = variant.match(text);
        const QString name = parts.hasMatch() ? parts.captured(1) + parts.captured(3) : text;
        m_painter.drawText(QRectF(area.left() + share * area.width() - width / 2, area.bottom() + smallGap, width,
                                  2 * m_metrics.height()),
                           Qt::AlignHCenter,
                           m_metrics.elidedText(name.simplified(), Qt::ElideLeft, width) + '\n' +
                               m_metrics.elidedText(parts.captured(2), Qt::ElideRight, width));
    }

    void drawLine(const QLineF& line, const QString& model) {
        m_painter.setPen(QPen(tintOf(model), 1.5));
        m_painter.drawLine(line);
    }

    /// The caption is left out where it would cover another.
    void drawPoint(QPointF at, const RunPoint& point, const QString& caption, bool isShownRun) {
        m_painter.setPen(QPen(tintOf(point.model), 1));
        m_painter.drawLine(QLineF(at.x(), yOf(point.accuracy.low), at.x(), yOf(point.accuracy.high)));
        for (const double end : {point.accuracy.low, point.accuracy.high}) {
            m_painter.drawLine(QLineF(at.x() - smallGap, yOf(end), at.x() + smallGap, yOf(end)));
        }
        if (isShownRun) {
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawEllipse(at, gap + 1, gap + 1);
        }
        drawShape(at, point.model);
        QRectF box(at + QPointF(largeGap, 2), m_metrics.size(Qt::TextSingleLine, caption));
        if (box.right() > area.right() + 2 * largeGap) {
            box.moveRight(at.x() - largeGap);
        }
        if (std::ranges::none_of(m_captions, [&](const QRectF& other) { return other.intersects(box); })) {
            m_captions << box;
            m_painter.setPen(colour(Colour::Text));
            m_painter.drawText(box, Qt::TextSingleLine | Qt::TextDontClip, caption);
        }
    }

    QRectF area;

private:
    [[nodiscard]] double yOf(double accuracy) const {
        return area.bottom() - m_percent.share(100 * accuracy) * area.height();
    }

    [[nodiscard]] QColor tintOf(const QString& model) const {
        constexpr std::array tints{Colour::Accent, Colour::Number, Colour::Keyword, Colour::Pass, Colour::Muted};
        return colour(tints.at(m_models.indexOf(model) % tints.size()));
    }

    void drawShape(QPointF at, const QString& model) {
        constexpr std::array corners{24, 4, 3, 5};
        constexpr double radius = 5.5;
        const int count = corners.at(m_models.indexOf(model) % corners.size());
        QPolygonF shape;
        for (int corner = 0; corner < count; ++corner) {
            const double angle = 2 * std::numbers::pi * corner / count;
            shape << at + radius * QPointF(std::sin(angle), -std::cos(angle));
        }
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(tintOf(model));
        m_painter.drawPolygon(shape);
    }

    void drawLegend(QRectF line) {
        const double share = line.width() / static_cast<double>(m_models.size());
        for (const QString& model : m_models) {
            const QString name = m_metrics.elidedText(model, Qt::ElideMiddle, share - 2 * largeGap - smallGap);
            drawShape({line.left() + largeGap / 2.0, line.center().y()}, model);
            m_painter.setPen(colour(Colour::Muted));
            m_painter.drawText(line.adjusted(largeGap + smallGap, 0, 0, 0), Qt::TextSingleLine, name);
            line.setLeft(line.left() + m_metrics.horizontalAdvance(name) + 2 * largeGap + smallGap);
        }
    }

    QPainter& m_painter;
    QFontMetricsF m_metrics;
    const QStringList& m_models;
    Scale m_percent;
    QList<QRectF> m_captions;
};

/// Each of these labels the horizontal axis, and gives each point's share of the way along it.
QList<double> spreadByVersion(Plot& plot, const QList<RunPoint>& points, const QStringList& models) {
    const QStringList versions = distinct(points, &RunPoint::version);
    const double slot = 1.0 / static_cast<double>(versions.size());
    const auto middleOf = [&](const QString& version) {
        return (static_cast<double>(versions.indexOf(version)) + 0.5) * slot;
    };
    for (const QString& version : versions) {
        plot.drawTick(middleOf(version), version, slot * plot.area.width() - smallGap);
    }
    // Models stand a little apart, so that their intervals do not hide each other.
    const auto count = static_cast<double>(models.size());
    const double apart = std::min(largeGap / plot.area.width(), slot / count);
    QList<double> shares;
    QHash<QString, QPointF> last;
    for (const RunPoint& point : points) {
        shares << middleOf(point.version) +
                      apart * (static_cast<double>(models.indexOf(point.model)) - (count - 1) / 2);
        const QPointF at = plot.placeOf(shares.last(), point);
        plot.drawLine({last.value(point.model, at), at}, point.model);
        last.insert(point.model, at);
    }
    return shares;
}

double costOf(const RunPoint& point, bool inDollars) {
    return inDollars ? *point.dollars : static_cast<double>(point.tokens);
}

QString costText(double cost, bool inDollars) {
    return inDollars ? dollarsText(cost) : countText(std::llround(cost));
}

QList<double> spreadByCost(Plot& plot, const CostSeries& series) {
    const Scale scale = Scale::around(0, costOf(series.points.last(), series.inDollars));
    for (const double tick : scale.ticks()) {
        const int decimals = std::max(2, static_cast<int>(-std::floor(std::log10(scale.step))));
        plot.drawTick(scale.share(tick),
                      series.inDollars ? '$' + QString::number(tick, 'f', decimals) : costText(tick, false),
                      plot.area.width() * scale.share(scale.step));
    }
    QList<double> shares;
    for (const RunPoint& point : series.points) {
        shares << scale.share(costOf(point, series.inDollars));
    }
    return shares;
}

} // namespace

AccuracyChart::AccuracyChart(Desk& desk, Across across)
    : Chart(across == Across::Cost ? "costChart" : "versionChart",
            across == Across::Cost ? tr("Accuracy against cost") : tr("Accuracy by template version")),
      m_desk(desk), m_across(across) {}

QList<Chart::Mark> AccuracyChart::draw(QPainter& painter, const QRectF& room) const {
    const Run* shown = m_desk.runs.current();
    const qint64 dataset = shown != nullptr ? shown->dataset : 0;
    const QList<RunPoint> versions = accuracyByVersion(m_desk.runs.all(), dataset);
    const CostSeries costs = accuracyAgainstCost(m_desk.runs.all(), dataset);
    const bool byCost = m_across == Across::Cost;
    if (versions.isEmpty() || (byCost && costOf(costs.points.last(), costs.inDollars) <= 0)) {
        drawNote(painter, room,
                 versions.isEmpty() ? tr("Each finished run over all of these rows gets a point here.")
                                    : tr("These runs have no cost: their models reported no tokens, or are free."));
        return {};
    }
    if (byCost) {
        painter.setPen(colour(Colour::Muted));
        painter.drawText(QRectF(room.left(), gap, room.width(), room.top()), Qt::AlignRight,
                         costs.inDollars ? tr("in dollars, with no cache") : tr("in tokens"));
    }
    const QList<RunPoint>& points = byCost ? costs.points : versions;
    const QStringList models = distinct(versions, &RunPoint::model);
    Plot plot(painter, room, points, models);
    const QList<double> shares = byCost ? spreadByCost(plot, costs) : spreadByVersion(plot, points, models);
    QList<Mark> marks;
    for (const RunPoint& point : points) {
        const QPointF at = plot.placeOf(shares.at(marks.size()), point);
        plot.drawPoint(at, point, byCost ? point.version : percentText(point.accuracy.value), point.run == shown->id);
        QString text =
            tr("Run %1, %2: %3").arg(QString::number(point.run), point.version, accuracyText(point.accuracy));
        if (byCost) {
            text += ", " + costText(costOf(point, costs.inDollars), costs.inDollars);
        }
        marks.append({QRectF(at, at).adjusted(-largeGap, -largeGap, largeGap, largeGap), text,
                      [&desk = m_desk, id = point.run] { desk.runs.select(id); }});
    }
    return marks;
}

} // namespace pal::ui
