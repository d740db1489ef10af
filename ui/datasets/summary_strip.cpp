#include "ui/datasets/summary_strip.h"

#include "core/eval/wording.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>

namespace pal::ui {

SummaryStrip::SummaryStrip() {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(largeGap, gap, largeGap, gap);
    row->setSpacing(largeGap);
    m_accuracy = addTile("accuracy", tr("Accuracy"), 30);
    m_first = addTile("firstAccuracy", tr("At the first attempt"), 19);
    m_tokens = addTile("tokens", tr("Tokens"), 20);
    m_cost = addTile("cost", tr("Cost"), 17);
    m_time = addTile("time", tr("Time"), 18);
    m_accuracy.figure->setColour(Colour::Accent);
}

SummaryStrip::Tile SummaryStrip::addTile(const char* name, const QString& title, int share) {
    const Tile tile{new ElidedLabel, new ElidedLabel(Colour::Text), new ElidedLabel};
    tile.title->setText(title);
    tile.figure->setObjectName(QString(name) + "Figure");
    tile.detail->setObjectName(QString(name) + "Detail");
    emphasise(tile.figure, 1.5);
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    for (QLabel* label : {tile.title, tile.figure, tile.detail}) {
        column->addWidget(label);
    }
    static_cast<QHBoxLayout*>(layout())->addLayout(column, share);
    return tile;
}

void SummaryStrip::Tile::show(const QString& figureText, const QString& detailText) const {
    figure->setText(figureText.isEmpty() ? "–" : figureText);
    detail->setText(detailText);
}

void SummaryStrip::showRun(const Run& run) {
    const Score& score = run.score;
    const int right = score.count(Verdict::Right);
    QString title = run.rerunOf != 0 ? tr("Right among earlier failures") : tr("Accuracy");
    if (const auto accuracy = score.accuracy()) {
        title += ": " + tr("%1 of %2").arg(countText(right), countText(score.scored()));
        m_accuracy.show(percentText(accuracy->value),
                        tr("95% interval: %1 to %2").arg(percentText(accuracy->low), percentText(accuracy->high)));
        const int gained = right - score.rightAtFirst;
        m_first.show(percentText(score.firstAccuracy()->value),
                     gained == 0  ? tr("the same in the end")
                     : gained > 0 ? tr("%1 more right in the end").arg(countText(gained))
                                  : tr("%1 fewer right in the end").arg(countText(-gained)));
    } else {
        m_accuracy.show({}, score.count(Verdict::Unlabelled) > 0 ? tr("there are no labels") : tr("no row is scored"));
        m_first.show({}, {});
    }
    if (const int unscored = score.done() - score.scored(); unscored > 0 && score.scored() > 0) {
        title += tr(", with %1 not scored").arg(countText(unscored));
    }
    m_accuracy.title->setText(title);

    const Spending& spent = score.spending;
    if (const qint64 tokens = spent.promptTokens + spent.replyTokens; tokens > 0) {
        m_tokens.show(countText(tokens),
                      tr("%1 in, %2 out").arg(countText(spent.promptTokens), countText(spent.replyTokens)));
    } else {
        m_tokens.show({}, tr("none reported"));
    }
    if (spent.dollars) {
        m_cost.show(dollarsText(spent.paidDollars),
                    spent.cachedReplies > 0 ? tr("%1 with no cache").arg(dollarsText(*spent.dollars)) : QString());
    } else {
        m_cost.show({}, tr("the model has no price"));
    }
    m_time.show(durationText(run.seconds),
                spent.cachedReplies > 0
                    ? tr("%1 of %2 replies cached").arg(countText(spent.cachedReplies), countText(spent.replies))
                    : QString());
}

} // namespace pal::ui
