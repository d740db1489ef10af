#pragma once

#include "core/eval/row.h"
#include "core/eval/run.h"

// What the charts draw. Of the runs over one data set they take those that are whole and finished, and the latest for
// each template version and model.
namespace pal {

struct RunPoint {
    RunId run = 0;
    QString version; ///< "math v2"
    QString model;
    Proportion accuracy;
    std::optional<double> dollars; ///< For the whole run, cached replies included.
    qint64 tokens = 0;
};

/// In the order in which the versions were first run. A line joins the points of one model.
QList<RunPoint> accuracyByVersion(const QList<Run>& runs, qint64 dataset);

struct CostSeries {
    QList<RunPoint> points; ///< The cheapest first.
    bool inDollars = false; ///< Unless every run has a price, the cost is its tokens.
};
CostSeries accuracyAgainstCost(const QList<Run>& runs, qint64 dataset);

struct OutcomeBar {
    QString title;
    int rows = 0;
    RowQuery filter; ///< Shows those rows. Its one verdict gives the colour.
    QString figure;  ///< "473 (71.7%)", as a share of the scored rows, like the accuracy.
};
/// Right, wrong, each way of failing, and then what is not scored. Empty bars are left out.
QList<OutcomeBar> outcomeBars(const Score& score);

} // namespace pal
