#include "ui/compare/compare_page.h"

#include "core/base/background.h"
#include "core/teach/agreement.h"
#include "core/teach/bigger.h"
#include "ui/compare/contender_pane.h"
#include "ui/panes/question_pane.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/splitter.h"

#include <QFileInfo>
#include <QPointer>

namespace pal::ui {

ComparePage::ComparePage(Session& session)
    : m_session(session),
      m_bigger(makeAction(
          this, {"bigger", tr("Make the Numbers &Bigger, and Compare"), "graph-up-arrow", {Qt::CTRL | Qt::Key_B}},
          [this] { makeNumbersBigger(); })),
      m_add(makeAction(this, {"addContender", tr("Compare One More &Template"), "plus-lg"}, [this] {
          emit wanted();
          m_session.sideBySide.add({});
      })) {
    m_bigger->setIconText(tr("Make the numbers bigger"));
    m_add->setIconText(tr("Add a column"));
    connect(&session.sideBySide, &SideBySide::contendersChanged, this, &ComparePage::showColumns);
}

void ComparePage::showEvent(QShowEvent* /*event*/) {
    if (m_columns == nullptr) {
        build();
    }
}

void ComparePage::build() {
    auto* question = new QuestionPane(m_session, "compareQuestion");
    question->addButtons(menuActions());
    setFocusProxy(question);
    m_agreement = new MessageBar("agreement");
    auto* columns = new QWidget;
    m_columns = new QHBoxLayout(columns);
    m_columns->setContentsMargins({});
    m_columns->setSpacing(smallGap + 2);
    QSplitter* rows = makeSplitter("compareSplitter", Qt::Vertical, {{question, 20}, {columns, 80}});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(smallGap + 2);
    column->addWidget(rows, 1);
    column->addWidget(m_agreement);
    connect(&m_session.sideBySide, &SideBySide::changed, this, [this] { showAgreement(); });
    connect(&m_session, &Session::inputsChanged, this, [this] { showAgreement(); });
    showColumns();
    showAgreement();
}

void ComparePage::showColumns() {
    const QList<Contender*>& contenders = m_session.sideBySide.contenders();
    m_add->setEnabled(contenders.size() < maxExhibits);
    if (m_columns == nullptr) {
        return;
    }
    while (QLayoutItem* item = m_columns->takeAt(0)) {
        // Later, since its own button may have asked for this.
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    for (Contender* contender : contenders) {
        auto* pane = new ContenderPane(m_session, *contender);
        pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_columns->addWidget(pane, 1);
    }
}

void ComparePage::makeNumbersBigger() {
    emit wanted();
    if (const Result<QString> bigger = withBiggerNumbers(m_session.inputs().value("question"), 0)) {
        m_session.setInput("question", *bigger);
        m_session.run();
    } else {
        emit m_session.inputRefused(bigger.error().message);
    }
}

QCoro::Task<> ComparePage::showAgreement() {
    const int asked = ++m_agreementAsked;
    m_agreement->clear();
    if (const SideBySide& all = m_session.sideBySide; !all.isBusy() && all.exhibits().isEmpty()) {
        m_agreement->say(
            MessageBar::Kind::Note,
            tr("Press Run to ask in each way. In the PAL paper, large numbers left a chain of thought 23.1% "
               "right and PAL 61.2%, down from 65.6% and 72.0%. On the usual numbers, GPT-4 does as well "
               "either way."),
            {{tr("See a recorded comparison"), [this] { emit exampleWanted(); }}});
    }
    QList<Rival> rivals;
    for (const Contender* contender : m_session.sideBySide.contenders()) {
        const Entry* entry = contender->attempts.current();
        if (entry == nullptr || contender->solver.isBusy() || contender->attempts.isConcealed() ||
            entry->attempt.execution.outcome == Outcome::Cancelled) {
            co_return;
        }
        if (!m_session.isAnsweredBy(*entry)) {
            m_agreement->say(MessageBar::Kind::Doubt, tr("These answers are for the question as it was before."));
            co_return;
        }
        rivals << Rival{contender->method().value_or(Method::Pal),
                        contender->choice().isOwn() ? tr("your own") : QFileInfo(contender->choice().name).fileName(),
                        entry->attempt};
    }
    const QPointer self(this);
    const auto work = [rivals] { return describeAgreement(rivals); };
    const QString agreement = co_await inBackground(work);
    if (self && asked == m_agreementAsked) {
        m_agreement->say(MessageBar::Kind::Note, agreement);
    }
}

} // namespace pal::ui
