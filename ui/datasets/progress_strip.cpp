#include "ui/datasets/progress_strip.h"

#include "core/eval/wording.h"
#include "ui/datasets/desk.h"
#include "ui/widgets/actions.h"

#include <QBoxLayout>
#include <QPainter>
#include <QProgressBar>
#include <QToolButton>

namespace pal::ui {

ProgressStrip::ProgressStrip(Desk& desk)
    : m_desk(desk), m_bar(new QProgressBar), m_text(new ElidedLabel(Colour::Text)) {
    m_bar->setAccessibleName(tr("Rows done"));
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(fontMetrics().averageCharWidth() * 24, largeGap);
    m_text->setObjectName("runProgress");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(gap, smallGap, smallGap, smallGap);
    row->setSpacing(gap);
    row->addWidget(m_bar);
    row->addWidget(m_text, 1);
    row->addWidget(raisedButton(desk.actions.pause));
    row->addWidget(raisedButton(desk.actions.cancel));
    hide();

    connect(&desk.driver, &RunDriver::progressed, this, &ProgressStrip::showProgress);
    connect(&desk.driver, &RunDriver::stateChanged, this, [this] {
        if (isHidden()) {
            m_bar->reset();
            m_text->setText(tr("Starting…"));
        }
        setVisible(m_desk.driver.isBusy());
    });
}

void ProgressStrip::showProgress(const Progress& progress) {
    m_bar->setRange(0, progress.total);
    m_bar->setValue(progress.done);
    const Score& score = progress.run.score;
    QStringList parts{tr("%1 of %2 rows").arg(countText(progress.done), countText(progress.total))};
    if (const auto accuracy = score.accuracy()) {
        parts << tr("run %1 has %2 right so far").arg(progress.run.id).arg(percentText(accuracy->value));
    }
    if (score.spending.dollars) {
        parts << tr("%1 spent").arg(dollarsText(score.spending.paidDollars));
    }
    if (m_desk.driver.isPausing()) {
        parts << tr("pausing when the rows under way are done");
    } else if (progress.secondsLeft) {
        parts << tr("about %1 left").arg(durationText(*progress.secondsLeft));
    }
    if (!progress.status.isEmpty()) {
        parts << progress.status;
    }
    m_text->setText(parts.join("  ·  "));
}

void ProgressStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), colour(Colour::InfoFill));
}

} // namespace pal::ui
