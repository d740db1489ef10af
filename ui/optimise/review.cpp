#include "ui/optimise/review.h"

#include "core/optimise/report.h"
#include "ui/datasets/parts.h"
#include "ui/datasets/solution_pane.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/diff_view.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/pane.h"
#include "ui/widgets/splitter.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QSplitter>
#include <QStandardItemModel>
#include <QTableView>

namespace pal::ui {
namespace {

class Titled : public Pane {
public:
    Titled(const QString& title, QWidget* content) : Pane(title) { body()->addWidget(content, 1); }
};

QTableView* makeStandings(const Pick& pick) {
    auto* rows = new QStandardItemModel;
    rows->setHorizontalHeaderLabels({QObject::tr("Candidate"), QObject::tr("Right")});
    for (const Standing& standing : pick.standings) {
        auto* title = new QStandardItem(standing.title);
        auto* score = new QStandardItem(scoreText(standing));
        const bool isChosen = rows->rowCount() == pick.winner;
        title->setIcon(isChosen ? icon("check-circle-fill", Colour::Pass) : icon("dash-circle", Colour::Faint));
        title->setToolTip(plainToolTip(isChosen ? QObject::tr("Chosen: %1").arg(standing.title) : standing.title));
        score->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        rows->appendRow({title, score});
    }
    QTableView* table = makeTable("optimiseStandings", QObject::tr("Candidates"), rows);
    rows->setParent(table);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    table->horizontalHeader()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    return table;
}

} // namespace

QWidget* makeReview(const Optimised& result) {
    auto* headline = new TextLabel(headlineOf(result));
    headline->setObjectName("optimiseHeadline");
    headline->setWordWrap(true);
    emphasise(headline, 1.15);
    TextView* findings = makeProseView("optimiseFindings", QObject::tr("Findings"));
    findings->setRuns({{findingsOf(result).join("\n\n")}});
    QWidget* all = new Titled(QObject::tr("Findings"), findings);
    if (!result.pick.standings.isEmpty()) {
        QWidget* standings = new Titled(QObject::tr("On the validation rows"), makeStandings(result.pick));
        all = makeSplitter("findingsSplitter", Qt::Vertical, {{all, 45}, {standings, 55}});
    }
    if (result.test) {
        auto* diff = new TextView("optimiseDiff", QObject::tr("Changes to the template"));
        diff->setRuns(diffRuns(changesOnly(result.test->templateDiff)));
        all =
            makeSplitter("reviewSplitter", Qt::Horizontal, {{all, 42}, {new Titled(diff->accessibleName(), diff), 58}});
    }
    auto* review = new QWidget;
    auto* column = new QVBoxLayout(review);
    column->setContentsMargins({});
    column->addWidget(headline);
    column->addWidget(all, 1);
    return review;
}

} // namespace pal::ui
