#include "ui/steps/evaluate_box.h"

#include "core/solve/repair.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace pal::ui {

EvaluateBox::EvaluateBox(const Playback& playback, Sandbox& sandbox)
    : m_playback(playback), m_sandbox(sandbox), m_expression(new QLineEdit) {
    m_expression->setObjectName("expression");
    m_expression->setAccessibleName(tr("Expression to evaluate"));
    m_expression->setPlaceholderText(tr("Evaluate an expression at this step"));
    m_expression->setClearButtonEnabled(true);
    m_value->setObjectName("expressionValue");
    m_value->setFont(codeFont());
    m_value->setIndent(smallGap);
    m_value->hide();
    setFocusProxy(m_expression);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(smallGap, smallGap, smallGap, smallGap);
    column->setSpacing(smallGap);
    column->addWidget(m_expression);
    column->addWidget(m_value);

    m_pause.setSingleShot(true);
    m_pause.setInterval(60);
    connect(&m_pause, &QTimer::timeout, this, [this] { evaluate(); });
    connect(m_expression, &QLineEdit::textChanged, this, &EvaluateBox::evaluateSoon);
    connect(&playback, &Playback::stepChanged, this, &EvaluateBox::evaluateSoon);
}

EvaluateBox::~EvaluateBox() {
    m_stop.request_stop();
}

void EvaluateBox::evaluateSoon() {
    std::exchange(m_stop, {}).request_stop();
    m_value->setVisible(!m_expression->text().trimmed().isEmpty());
    m_value->setColour(Colour::Muted);
    m_value->setText("…");
    m_pause.start();
}

QCoro::Task<> EvaluateBox::evaluate() {
    if (!m_playback.replay() || isHidden() || m_value->isHidden()) {
        co_return;
    }
    const std::stop_token stop = m_stop.get_token();
    Job job = m_playback.replay()->job;
    job.probe = Probe{m_playback.step(), m_expression->text().toStdString()};
    Execution result = co_await m_sandbox.run(job, stop);
    if (!stop.stop_requested()) {
        constexpr qsizetype maxCharacters = 1500;
        const QString text = result.answer.value_or(describeError(result, {}).section('\n', 0, 0));
        m_value->setColour(result.answer ? Colour::Text : Colour::Fail);
        m_value->setText(abridged(text, maxCharacters));
    }
}

} // namespace pal::ui
