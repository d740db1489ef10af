#include "ui/models/price_row.h"

#include "core/model/prices.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QLocale>

namespace pal::ui {
namespace {

/// Negative if it is no number.
double amountIn(const QLineEdit& field) {
    bool isNumber = false;
    const double amount = field.text().remove('$').replace(',', '.').toDouble(&isNumber);
    return isNumber ? amount : -1;
}

} // namespace

PriceRow::PriceRow() : m_prompt(new QLineEdit), m_reply(new QLineEdit) {
    m_prompt->setObjectName("promptPrice");
    m_prompt->setAccessibleName(tr("Dollars for a million prompt tokens"));
    m_reply->setObjectName("replyPrice");
    m_reply->setAccessibleName(tr("Dollars for a million reply tokens"));
    for (QLineEdit* field : {m_prompt, m_reply}) {
        field->setAlignment(Qt::AlignRight);
        field->setFixedWidth(fontMetrics().averageCharWidth() * 10);
        connect(field, &QLineEdit::editingFinished, this, [this] {
            const bool isHalfGiven = m_prompt->text().isEmpty() != m_reply->text().isEmpty();
            if (const Result<> saved = isHalfGiven ? Result<>() : commit(); !saved) {
                emit failed(saved.error().message);
            }
        });
    }
    auto* title = new QLabel(tr("&Price of a million tokens:  prompt $"));
    title->setBuddy(m_prompt);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(smallGap);
    row->addWidget(title);
    row->addWidget(m_prompt);
    row->addSpacing(gap);
    row->addWidget(new QLabel(tr("reply $")));
    row->addWidget(m_reply);
    row->addStretch();
}

void PriceRow::showPriceOf(const QString& spec) {
    setEnabled(!spec.isEmpty());
    if (std::exchange(m_spec, spec) == spec && (m_prompt->isModified() || m_reply->isModified())) {
        return;
    }
    const auto prices = loadPrices().value_or(QMap<QString, Price>());
    const auto text = [&](double amount) {
        return prices.contains(spec) ? QString::number(amount, 'f', QLocale::FloatingPointShortest) : QString();
    };
    m_prompt->setText(text(prices[spec].prompt));
    m_reply->setText(text(prices[spec].reply));
}

Result<> PriceRow::commit() {
    if (m_spec.isEmpty() || (!m_prompt->isModified() && !m_reply->isModified())) {
        return {};
    }
    const bool isBlank = m_prompt->text().trimmed().isEmpty() && m_reply->text().trimmed().isEmpty();
    return setPrice(m_spec, isBlank ? std::nullopt : std::optional(Price{amountIn(*m_prompt), amountIn(*m_reply)}))
        .map([this] {
            m_prompt->setModified(false);
            m_reply->setModified(false);
        });
}

} // namespace pal::ui
