#include "ui/steps/inspector.h"

#include "core/trace/language.h"
#include "core/trace/step.h"
#include "ui/steps/evaluate_box.h"
#include "ui/steps/history_view.h"
#include "ui/steps/variables_view.h"
#include "ui/widgets/row_list.h"
#include "ui/widgets/text_view.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QStackedWidget>
#include <QTabBar>

#include <utility>

namespace pal::ui {
namespace {

enum Tab : std::uint8_t { VariablesTab, OutputTab, CallsTab };

} // namespace

Inspector::Inspector(Playback& playback, Sandbox& sandbox)
    : m_playback(playback), m_tabs(makeTabs("inspectorTabs", {tr("Variables"), tr("Output"), tr("Call stack")})),
      m_variables(new VariablesView(playback)), m_output(new TextView("output", tr("Output so far"))),
      m_calls(new QListWidget), m_evaluate(new EvaluateBox(playback, sandbox)) {
    m_calls->setObjectName("calls");
    m_calls->setAccessibleName(tr("Call stack"));
    m_calls->setFrameShape(QFrame::NoFrame);
    m_calls->setUniformItemSizes(true);
    m_calls->setToolTip(tr("Click a call to see its variables."));

    auto* history = new HistoryView(playback);
    auto* values = new QWidget;
    auto* valuesRow = new QHBoxLayout(values);
    valuesRow->setContentsMargins({});
    valuesRow->setSpacing(1);
    valuesRow->addWidget(m_variables, 4);
    valuesRow->addWidget(history, 3);
    auto* pages = new QStackedWidget;
    pages->addWidget(values);
    pages->addWidget(m_output);
    pages->addWidget(m_calls);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_tabs);
    column->addWidget(pages, 1);
    column->addWidget(m_evaluate);

    connect(m_tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(m_variables, &VariablesView::valueChosen, history,
            [history](const debug::ValuePath& path, const QString& name) { history->follow(path, name); });
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(m_calls, chosen, this, [this](QListWidgetItem* call) {
            m_variables->showCall(call->data(Qt::UserRole).toULongLong());
            m_tabs->setCurrentIndex(VariablesTab);
        });
    }
    connect(&playback, &Playback::replayChanged, this, &Inspector::fitLanguage);
    connect(&playback, &Playback::stepChanged, this, &Inspector::showOutput);
    connect(&playback, &Playback::stepChanged, this, &Inspector::showCalls);
    connect(m_tabs, &QTabBar::currentChanged, this, &Inspector::showCalls);
    fitLanguage();
}

void Inspector::focusExpression() {
    m_evaluate->setFocus();
}

void Inspector::fitLanguage() {
    const auto& replay = m_playback.replay();
    m_evaluate->setVisible(!replay || isPython(replay->trace));
    // SQL has no variables and no calls: all that a statement leaves is its result.
    if (const bool isSql = replay && trace::isSql(replay->trace); std::exchange(m_showsTables, isSql) != isSql) {
        m_tabs->setTabVisible(VariablesTab, !isSql);
        m_tabs->setTabVisible(CallsTab, !isSql);
        m_tabs->setCurrentIndex(isSql ? OutputTab : VariablesTab);
        m_output->setLineWrapMode(isSql ? QPlainTextEdit::NoWrap : QPlainTextEdit::WidgetWidth);
    }
    m_output->setPlaceholderText(m_showsTables ? tr("This statement gives no table.")
                                               : tr("Nothing has been printed up to this step."));
}

void Inspector::showOutput() {
    if (m_showsTables) {
        const std::string_view table =
            describeStep(m_playback.cursor(), m_playback.replay()->execution.outputView(), 0).printed;
        m_output->setRuns(
            {{QString::fromUtf8(table.data(), std::ssize(table)).remove(0, table.starts_with('\n') ? 1 : 0)}}, false);
        m_tabs->setTabText(OutputTab, tr("Result"));
        return;
    }
    QList<TextView::Run> runs;
    if (const auto& replay = m_playback.replay()) {
        const Execution& execution = replay->execution;
        const trace::Cursor& cursor = m_playback.cursor();
        // A line that never finished, or was not recorded, may have printed too.
        const bool atEnd = cursor.step() + 1 == replay->trace.size();
        const qsizetype end = atEnd ? execution.output.size() : static_cast<qsizetype>(cursor.state().printed());
        const qsizetype start = std::max<qsizetype>(0, end - 4 * TextView::maxCharacters - 4);
        const qsizetype fresh = std::max(start, static_cast<qsizetype>(cursor.delta().printedBefore));
        runs = {{QString::fromUtf8(execution.output.mid(start, fresh - start))},
                {QString::fromUtf8(execution.output.mid(fresh, end - fresh)), Colour::Text, Colour::ChangedFill},
                {atEnd ? QString::fromUtf8(execution.errorOutput.right(TextView::maxCharacters / 2)) : QString(),
                 Colour::Warning}};
    }
    m_output->setRuns(runs, true);
    const bool any = std::ranges::any_of(runs, [](const TextView::Run& run) { return !run.text.isEmpty(); });
    m_tabs->setTabText(OutputTab, any ? tr("Output •") : tr("Output"));
}

void Inspector::showCalls() {
    m_calls->clear();
    if (!m_playback.replay() || m_tabs->currentIndex() != CallsTab) {
        return;
    }
    const auto& frames = m_playback.cursor().state().frames();
    for (std::size_t depth = frames.size(); depth-- > 0;) {
        const QString function =
            QString::fromStdString(std::string(m_playback.replay()->trace.name(frames[depth].function)));
        auto* call = new QListWidgetItem(
            tr("%1, line %2").arg(depth == 0 ? tr("Top level") : function + "()", QString::number(frames[depth].line)),
            m_calls);
        call->setData(Qt::UserRole, static_cast<qulonglong>(depth));
    }
}

} // namespace pal::ui
