#include "ui/explain/line_up_view.h"

#include "core/model/reply_text.h"
#include "core/prompt/library.h"
#include "ui/session/session.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QListView>
#include <QPlainTextEdit>
#include <QPushButton>

namespace pal::ui {

namespace {

using Source = Session::Worked::Source;
constexpr int lineRole = IsAheadRole + 1;

} // namespace

LineUpView::LineUpView(Session& session, Explanation& explanation)
    : m_session(session), m_explanation(explanation), m_reasoner({"math-cot"}, session.sandbox, session.model, nullptr),
      m_source(new QComboBox), m_worked(new QPlainTextEdit), m_ask(new QPushButton),
      m_list(makeRowList("lineUpSteps", tr("Steps of the other solution"), &m_rows)) {
    m_source->setObjectName("lineUpSource");
    m_source->setAccessibleName(tr("What to line the program up with"));
    m_source->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_worked->setObjectName("worked");
    m_worked->setAccessibleName(tr("Worked solution"));
    m_worked->setPlaceholderText(tr("Type or paste a worked solution, such as: 3 * 4 = 12 eggs. 12 - 5 = 7 are left."));
    m_worked->setTabChangesFocus(true);
    m_worked->setMinimumHeight(3 * fontMetrics().height());
    m_worked->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_verdict->setObjectName("lineUpVerdict");
    m_verdict->setWordWrap(true);
    m_verdict->setMinimumWidth(1);
    m_ask->setMinimumWidth(1);
    m_list->setEditTriggers({});
    setFocusProxy(m_source);

    auto* controls = new QVBoxLayout;
    controls->setContentsMargins(gap, gap, gap, gap);
    controls->setSpacing(smallGap + 2);
    controls->addWidget(m_source);
    controls->addWidget(m_worked, 1);
    controls->addWidget(m_ask);
    controls->addWidget(m_verdict);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(controls, 1);
    column->addWidget(m_list, 1);

    connect(m_source, &QComboBox::activated, this,
            [this] { m_explanation.lineUpWith(m_source->currentData().toInt()); });
    connect(m_worked, &QPlainTextEdit::textChanged, this,
            [this] { m_session.setWorked(m_worked->toPlainText(), Source::Typed); });
    connect(m_ask, &QPushButton::clicked, this, &LineUpView::askForReasoning);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& row) { m_session.playback.goToLine(row.data(lineRole).toInt()); });
    connect(&m_reasoner.attempts, &AttemptList::currentChanged, this, [this] {
        const Entry* entry = m_reasoner.attempts.current();
        if (entry != nullptr && entry->inputs["question"] == question()) {
            m_session.setWorked(withoutReasoning(entry->attempt.reply.text).trimmed(), Source::Model);
        }
    });
    connect(&m_reasoner.solver, &Solver::busyChanged, this, &LineUpView::showSources);
    connect(&m_reasoner.solver, &Solver::failed, m_verdict, &QLabel::setText);
    connect(&session, &Session::workedChanged, this, &LineUpView::showSources);
    connect(&session.attempts, &AttemptList::currentChanged, this, &LineUpView::showSources);
    connect(&explanation, &Explanation::divergenceChanged, this, &LineUpView::showDivergence);
}

void LineUpView::showEvent(QShowEvent* /*event*/) {
    showSources();
    showDivergence();
}

QString LineUpView::question() const {
    const Entry* shown = m_session.attempts.current();
    return shown != nullptr ? shown->inputs.value("question") : QString();
}

void LineUpView::askForReasoning() {
    if (m_reasoner.solver.isBusy()) {
        m_reasoner.solver.stop();
    } else if (std::optional<Recording> source = m_session.pose(readTemplateText(m_reasoner.choice().name))) {
        source->inputs["question"] = question();
        m_reasoner.ask(*source, CacheUse::Reuse);
    }
}

void LineUpView::showSources() {
    if (!isVisible()) {
        return;
    }
    const bool isConcealed = m_session.attempts.isConcealed();
    const Session::Worked worked = m_session.worked();
    m_source->clear();
    m_source->addItem(worked.source == Source::Model ? tr("Against the model's chain of thought")
                                                     : tr("Against a worked solution"),
                      0);
    for (const Entry& entry : m_session.attempts.entries()) {
        if (&entry != m_session.attempts.current() && entry.attempt.execution.trace) {
            m_source->addItem(
                tr("Against %1 (%2)")
                    .arg(entry.title(),
                         abridged(isConcealed ? entry.state() : entry.attempt.execution.answer.value_or(entry.state()),
                                  20)),
                entry.id);
        }
    }
    m_source->setCurrentIndex(std::max(0, m_source->findData(m_explanation.against())));
    const bool isProse = m_source->currentIndex() == 0;
    m_worked->setVisible(isProse);
    m_ask->setVisible(isProse);
    static_cast<QBoxLayout*>(layout())->setStretch(0, isProse ? 1 : 0);
    m_ask->setText(m_reasoner.solver.isBusy() ? tr("Stop asking") : tr("Ask the model for a chain of thought"));
    const bool hasQuestion = !question().trimmed().isEmpty();
    m_ask->setEnabled(hasQuestion || m_reasoner.solver.isBusy());
    const bool isHidden = isConcealed && worked.source != Source::Typed && !worked.text.isEmpty();
    m_worked->setEnabled(hasQuestion && !isHidden);
    if (const QString text = isHidden ? tr("Hidden until it is revealed.") : worked.text;
        text != m_worked->toPlainText()) {
        const QSignalBlocker notTyped(m_worked);
        m_worked->setPlainText(text);
    }
}

void LineUpView::showDivergence() {
    if (!isVisible()) {
        return;
    }
    const Divergence found = m_explanation.divergence();
    showSources();
    // The bar under the program gives the whole message.
    m_verdict->setText(found.verdict == Divergence::Verdict::Parts ? tr("They first part on line %1.").arg(found.line)
                       : found.message.isEmpty() ? tr("The first step where the two part will show here.")
                                                 : found.message);
    m_verdict->setColour(found.verdict == Divergence::Verdict::Parts    ? Colour::Warning
                         : found.verdict == Divergence::Verdict::Agrees ? Colour::Pass
                                                                        : Colour::Muted);
    m_rows.clear();
    for (const Divergence::Step& step : found.steps) {
        const bool isParting = m_rows.rowCount() == found.parting;
        const QString value = QString::number(step.value, 'g', 15);
        auto* row = new QStandardItem(step.reachedOn > 0 && !isParting ? icon("check-circle-fill", Colour::Pass)
                                      : isParting                      ? icon("x-circle-fill", Colour::Fail)
                                                                       : icon("dash-circle", Colour::Muted),
                                      (isParting            ? tr("%1: they part here").arg(value)
                                       : step.reachedOn > 0 ? tr("%1, as on line %2").arg(value).arg(step.reachedOn)
                                                            : tr("%1, which the program never has").arg(value)) +
                                          '\n' + step.text.simplified());
        row->setToolTip(plainToolTip(step.text));
        row->setData(isParting ? found.line : step.reachedOn, lineRole);
        m_rows.appendRow(row);
    }
    m_list->scrollTo(m_rows.index(static_cast<int>(found.parting), 0));
    // Not under a typist's cursor.
    if (const Entry* shown = m_session.attempts.current(); shown != nullptr && !shown->isEdit) {
        m_session.playback.goTo(found.step);
    }
}

} // namespace pal::ui
