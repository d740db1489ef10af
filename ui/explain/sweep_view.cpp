#include "ui/explain/sweep_view.h"

#include "core/solve/part.h"
#include "ui/explain/sweep_chart.h"
#include "ui/session/session.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace pal::ui {

SweepView::SweepView(Session& session, Explanation& explanation)
    : m_session(session), m_explanation(explanation), m_quantity(new QComboBox), m_from(new QLineEdit),
      m_to(new QLineEdit), m_chart(new SweepChart([this](double value) {
          const Link link = m_swept.links.value(m_quantity->currentIndex());
          if (const Result<Variation> varied = vary(m_swept.question, m_swept.program, {{link, value}})) {
              m_session.setInput("question", varied->question);
          }
      })) {
    m_quantity->setObjectName("sweepQuantity");
    m_quantity->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_from->setObjectName("sweepFrom");
    m_to->setObjectName("sweepTo");
    setFocusProxy(m_quantity);
    auto* grid = new QGridLayout;
    grid->setContentsMargins(gap, gap, gap, gap);
    grid->setSpacing(smallGap + 2);
    const auto place = [grid](const QString& text, QWidget* field, int row, int column, int span) {
        field->setAccessibleName(text);
        grid->addWidget(new TextLabel(text), row, column);
        grid->addWidget(field, row, column + 1, 1, span);
    };
    place(tr("Vary"), m_quantity, 0, 0, 3);
    place(tr("from"), m_from, 1, 0, 1);
    place(tr("to"), m_to, 1, 2, 1);
    auto* help = new ElidedLabel;
    help->setText(tr("Click a point to step through it."));
    help->setContentsMargins(gap, smallGap, gap, smallGap);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(grid);
    column->addWidget(m_chart, 1);
    column->addWidget(help);

    connect(m_quantity, &QComboBox::activated, this, &SweepView::offerRange);
    for (const QLineEdit* end : {m_from, m_to}) {
        connect(end, &QLineEdit::textEdited, this, [this] { run(); });
    }
    connect(&explanation, &Explanation::changed, this, &SweepView::followProgram);
}

SweepView::~SweepView() {
    m_stop.request_stop();
}

void SweepView::showEvent(QShowEvent* /*event*/) {
    followProgram();
    run();
}

void SweepView::hideEvent(QHideEvent* /*event*/) {
    m_stop.request_stop();
}

void SweepView::followProgram() {
    const Explanation::Reading& reading = m_explanation.original();
    if (!isVisible() || (reading.program == m_swept.program && reading.question == m_swept.question)) {
        return;
    }
    // While an edit runs there is no reading. The choice and its range outlast that.
    if (reading.program.isEmpty()) {
        m_swept.program.clear();
        run();
        return;
    }
    const bool isSameQuestion = reading.question == std::exchange(m_swept, reading).question;
    const int chosen = m_quantity->currentIndex();
    m_quantity->clear();
    for (const Link& link : reading.links) {
        const QString words = abridged(reading.question.mid(link.start).simplified(), link.length + 18);
        m_quantity->addItem(link.uses.isEmpty() ? tr("%1 (not linked)").arg(words) : words);
    }
    if (isSameQuestion) {
        m_quantity->setCurrentIndex(chosen);
        run();
    } else {
        const auto linked = std::ranges::find_if(reading.links, &Link::reachesAnswer);
        m_quantity->setCurrentIndex(linked == reading.links.end() ? 0
                                                                  : static_cast<int>(linked - reading.links.begin()));
        offerRange();
    }
}

void SweepView::offerRange() {
    const auto [from, to] = usualRange(m_swept.links.value(m_quantity->currentIndex()));
    m_from->setText(QString::number(from, 'g', 15));
    m_to->setText(QString::number(to, 'g', 15));
    run();
}

QCoro::Task<> SweepView::run() {
    std::exchange(m_stop, {}).request_stop();
    const std::stop_token stop = m_stop.get_token();
    const Entry* entry = m_session.attempts.current();
    if (entry == nullptr || m_swept.program.isEmpty() || m_swept.links.isEmpty()) {
        m_chart->begin({}, {}, tr("When a program has run for a question with numbers, each can be varied here."));
        co_return;
    }
    const Link link = m_swept.links.value(m_quantity->currentIndex());
    const Result<QList<double>> values = readValue(m_from->text()).and_then([this](double from) {
        return readValue(m_to->text()).and_then([from](double to) { return sweepValues(from, to); });
    });
    if (!values) {
        m_chart->begin(link, {}, values.error().message);
        co_return;
    }
    m_chart->begin(link, *values);
    const Sweep plan{m_swept.program, jobOf(entry->attempt, entry->environment).environment, link, *values,
                     [this](const SweepPoint& point) { m_chart->add(point); }};
    const auto points = co_await sweep(plan, m_session.sandbox, stop);
    if (!stop.stop_requested() && !points) {
        m_chart->begin(link, {}, points.error().message);
    }
}

} // namespace pal::ui
