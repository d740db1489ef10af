#include "ui/datasets/charts_tab.h"

#include "core/eval/series.h"
#include "ui/datasets/accuracy_chart.h"
#include "ui/datasets/desk.h"
#include "ui/datasets/parts.h"

#include <QGridLayout>
#include <QPainter>

namespace pal::ui {
namespace {

class OutcomeChart final : public Chart {
public:
    explicit OutcomeChart(Desk& desk) : Chart("outcomeChart", tr("Outcomes of this run")), m_desk(desk) {}

protected:
    QList<Mark> draw(QPainter& painter, const QRectF& room) const override {
        const Run* run = m_desk.runs.current();
        const QList<OutcomeBar> bars = run != nullptr ? outcomeBars(run->score) : QList<OutcomeBar>();
        if (bars.isEmpty()) {
            return {};
        }
        const QFontMetrics metrics = fontMetrics();
        int titleWidth = 0;
        int figureWidth = 0;
        for (const OutcomeBar& bar : bars) {
            titleWidth = std::max(titleWidth, metrics.horizontalAdvance(bar.title) + largeGap);
            figureWidth = std::max(figureWidth, metrics.horizontalAdvance(bar.figure) + gap);
        }
        titleWidth = std::min(titleWidth, static_cast<int>(room.width() / 2));
        const int most = std::ranges::max(bars, {}, &OutcomeBar::rows).rows;
        const double longest = room.width() - titleWidth - figureWidth;
        const double step = std::min(room.height() / static_cast<double>(bars.size()), 2.0 * metrics.height());
        QList<Mark> marks;
        QRectF line(room.topLeft(), QSizeF(room.width(), step));
        for (const OutcomeBar& bar : bars) {
            const QRectF filled(line.left() + titleWidth, line.top() + step * 0.18,
                                std::max(2.0, longest * bar.rows / std::max(most, 1)), step * 0.64);
            painter.fillRect(filled, colour(colourOf(bar.filter.verdicts.first())));
            painter.setPen(colour(Colour::Text));
            painter.drawText(line, Qt::AlignVCenter, metrics.elidedText(bar.title, Qt::ElideRight, titleWidth - gap));
            painter.drawText(line.adjusted(titleWidth + filled.width() + gap, 0, 0, 0), Qt::AlignVCenter, bar.figure);
            marks.append({line.adjusted(-smallGap, 0, smallGap, 0), bar.title + ": " + bar.figure,
                          [&desk = m_desk, bar] { emit desk.filterRequested(bar.filter, bar.title); }});
            line.translate(0, step);
        }
        return marks;
    }

private:
    Desk& m_desk;
};

} // namespace

QWidget* makeChartsTab(Desk& desk) {
    auto* tab = new QWidget;
    auto* grid = new QGridLayout(tab);
    grid->setContentsMargins({});
    grid->setSpacing(smallGap + 2);
    grid->addWidget(new AccuracyChart(desk, AccuracyChart::Across::Versions), 0, 0, 2, 1);
    grid->addWidget(new OutcomeChart(desk), 0, 1);
    grid->addWidget(new AccuracyChart(desk, AccuracyChart::Across::Cost), 1, 1);
    grid->setRowStretch(0, 4);
    grid->setRowStretch(1, 6);
    QObject::connect(&desk, &Desk::stateChanged, tab, [tab] {
        for (Chart* chart : tab->findChildren<Chart*>()) {
            chart->update();
        }
    });
    return tab;
}

} // namespace pal::ui
