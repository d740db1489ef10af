#include "ui/datasets/results_pane.h"

#include "core/eval/wording.h"
#include "ui/datasets/charts_tab.h"
#include "ui/datasets/compare_tab.h"
#include "ui/datasets/desk.h"
#include "ui/datasets/rows_tab.h"
#include "ui/datasets/summary_strip.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"
#include "ui/widgets/text_view.h"

#include <QLocale>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>
#include <QUrl>

namespace pal::ui {

ResultsPane::ResultsPane(Desk& desk)
    : Pane(tr("Results")), m_desk(desk), m_state(new MessageBar("runState")), m_summary(new SummaryStrip),
      m_tabs(makeTabs("resultTabs", {tr("Rows"), tr("Compare"), tr("Charts"), tr("Record")})),
      m_record(new TextView("runRecord", tr("All that is needed to repeat the run"))) {
    const DataActions& actions = desk.actions;
    subtitle()->setObjectName("runTitle");
    subtitle()->setColour(Colour::Text);
    header()->addWidget(raisedButton(actions.rerun));
    header()->addWidget(buttonFor(actions.rerunFailures, true));
    QToolButton* varying = menuButton(tr("Vary"), actions.alterationMenu());
    varying->setToolTip(tr("Repeat this run with one thing changed, and compare the two"));
    header()->addWidget(varying);
    header()->addWidget(menuButton(tr("Export"), actions.exports));
    header()->addWidget(menuButton(tr("More"), {actions.rerunWithModel, actions.regrade, actions.regradeByCheck,
                                                nullptr, actions.rename, actions.remove}));
    body()->addWidget(m_state);
    body()->addWidget(m_summary);
    buildTabs();
    connect(&desk, &Desk::stateChanged, this, &ResultsPane::showRun);
}

void ResultsPane::buildTabs() {
    auto* rows = new RowsTab(m_desk);
    auto* comparison = new CompareTab(m_desk);
    auto* tools = new QStackedWidget;
    auto* pages = new QStackedWidget;
    tools->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    for (const auto& [page, itsTools] : {std::pair<QWidget*, QWidget*>{rows, rows->tools()},
                                         {comparison, comparison->tools()},
                                         {makeChartsTab(m_desk), new QWidget},
                                         {m_record, new QWidget}}) {
        pages->addWidget(page);
        tools->addWidget(itsTools);
    }
    auto* tabRow = new QHBoxLayout;
    tabRow->setContentsMargins(gap, 0, gap, 0);
    body()->addLayout(tabRow);
    tabRow->addWidget(m_tabs, 0, Qt::AlignBottom);
    tabRow->addWidget(tools, 1);
    body()->addWidget(pages, 1);
    setFocusProxy(rows);

    connect(m_tabs, &QTabBar::currentChanged, this, [=, this](int tab) {
        tools->setCurrentIndex(tab);
        pages->setCurrentIndex(tab);
        setFocusProxy(pages->currentWidget());
    });
    connect(&m_desk, &Desk::filterRequested, this, [this](const RowQuery&, const QString& title) {
        if (!title.isEmpty()) {
            m_tabs->setCurrentIndex(Rows);
        }
    });
    connect(m_desk.actions.searchRows, &QAction::triggered, this, [this, rows] {
        m_tabs->setCurrentIndex(Rows);
        rows->search();
    });
    const auto compare = [this, comparison](RunId before) {
        comparison->compareWith(before);
        m_tabs->setCurrentIndex(Compare);
        comparison->setFocus();
    };
    connect(&m_desk, &Desk::comparisonRequested, this, compare);
    connect(m_desk.actions.compare, &QAction::triggered, this, [compare] { compare(0); });
}

void ResultsPane::showRun() {
    if (const Run* run = m_desk.runs.current()) {
        subtitle()->setText(runTitle(*run));
        m_summary->showRun(*run);
        showState(*run);
        showRecord(*run);
    }
}

void ResultsPane::showState(const Run& run) {
    const QString left = tr("Rows left: %1 of %2.").arg(countText(run.score.left()), countText(run.score.total));
    // In the order of RunState.
    const QStringList texts{tr("Another window or the command line is running this."),
                            tr("This run is paused. %1").arg(left),
                            tr("This run was cancelled. %1").arg(left),
                            tr("This run could not go on. %1 %2").arg(run.haltedBy, left),
                            tr("This run was interrupted. %1").arg(left),
                            tr("Rows that met a fault of the server, and are not scored: %1.")
                                .arg(countText(run.score.count(Verdict::Fault)))};
    const bool isQuiet = m_desk.driver.drives(run.id) || (run.state == RunState::Finished && run.score.left() == 0);
    const QString text = isQuiet ? QString() : texts.at(static_cast<int>(run.state));
    const bool canResume = run.canResume() && !m_desk.driver.isBusy();
    // Saying it again would bring back what the user dismissed.
    if (const QString said = QString("%1 %2 ").arg(run.id).arg(canResume) + text;
        said == std::exchange(m_stateSaid, said)) {
        return;
    }
    if (isQuiet) {
        m_state->clear();
        return;
    }
    QList<MessageBar::Offer> offers;
    if (canResume) {
        offers.append({run.state == RunState::Finished ? tr("Ask those again") : tr("Resume"),
                       [resume = m_desk.actions.resume] { resume->trigger(); }});
    }
    m_state->say(run.state == RunState::Halted ? MessageBar::Kind::Problem : MessageBar::Kind::Note, text, offers);
}

void ResultsPane::showRecord(const Run& run) {
    const RunSettings& settings = run.settings;
    const QList<Fact> facts{
        {tr("Started"), QLocale().toString(run.created.toLocalTime(), QLocale::ShortFormat)},
        {tr("Data set"), tr("%1, %2 rows").arg(run.datasetName, countText(run.score.total))},
        {tr("Model"), settings.model.spec.isEmpty() ? run.modelName : settings.model.spec},
        {tr("Server"), QUrl(settings.model.baseUrl).toDisplayString(QUrl::RemoveUserInfo | QUrl::RemoveQuery)},
        {tr("Cache"), settings.askAgain ? tr("not used") : tr("used")},
        {tr("Graded by"), settings.check.isEmpty() ? tr("the labels") : "\n\n" + abridged(settings.check, 4000)},
        {tr("Template"), versionTitle(run)}};
    QList<TextView::Run> runs;
    for (const auto& [name, value] : facts) {
        if (!value.isEmpty()) {
            runs << TextView::Run{name.leftJustified(12), Colour::Muted} << TextView::Run{value + '\n'};
        }
    }
    m_record->setRuns(runs << TextView::Run{'\n' + abridged(settings.templateText, 20'000)});
}

} // namespace pal::ui
