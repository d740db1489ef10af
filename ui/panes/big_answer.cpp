#include "ui/panes/big_answer.h"

#include "core/solve/answer.h"

#include <QPainter>

#include <ranges>

namespace pal::ui {
namespace {

constexpr int wrapped = Qt::AlignCenter | Qt::TextWordWrap;

/// As much of it as fits on the lines that there is room for.
QString fitted(const QString& text, const QFontMetrics& metrics, const QRect& room) {
    const auto fits = [&](qsizetype length) {
        const QRect needed = metrics.boundingRect(room, wrapped, abridged(text, length));
        return needed.width() <= room.width() && needed.height() <= std::max(room.height(), metrics.height());
    };
    const auto lengths = std::views::iota(1, static_cast<int>(text.size()));
    return fits(text.size()) ? text : abridged(text, std::ranges::partition_point(lengths, fits) - lengths.begin());
}

} // namespace

BigAnswer::BigAnswer(const char* name) {
    setObjectName(name);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void BigAnswer::showEntry(const Entry* entry, bool isConcealed, bool isOutdated) {
    constexpr qsizetype maxCharacters = 1000;
    m_isAnswer = entry != nullptr && entry->stage == Entry::Stage::Done && entry->attempt.execution.answer;
    const QString answer = m_isAnswer ? finalText(entry->attempt).left(maxCharacters).simplified() : QString();
    setText(entry == nullptr   ? "–"
            : !m_isAnswer      ? entry->state()
            : isConcealed      ? "?"
            : answer.isEmpty() ? tr("(empty text)")
                               : answer);
    setAccessibleName(tr("Answer: %1").arg(text()));
    // Green would claim that the answer is right, which nobody has checked.
    setColour(entry == nullptr || isOutdated ? Colour::Muted : m_isAnswer ? Colour::Text : entry->tint());
    update();
}

QSize BigAnswer::sizeHint() const {
    return {1, fontMetrics().height() * 3 + gap};
}

void BigAnswer::paintEvent(QPaintEvent* /*event*/) {
    const QRect room = rect().adjusted(gap, 0, -gap, 0);
    QFont large = font();
    large.setBold(m_isAnswer);
    for (const double scale : m_isAnswer ? QList{2.6, 2.2, 1.8, 1.4} : QList{1.4}) {
        large.setPointSizeF(font().pointSizeF() * scale);
        if (const QFontMetrics metrics(large);
            metrics.horizontalAdvance(text()) <= room.width() && metrics.ascent() <= height()) {
            break;
        }
    }
    QPainter painter(this);
    if (m_isAnswer && text().contains(' ') && QFontMetrics(large).horizontalAdvance(text()) > room.width()) {
        painter.drawText(room, wrapped, fitted(text(), fontMetrics(), room));
        return;
    }
    painter.setFont(large);
    painter.drawText(room, Qt::AlignCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
}

} // namespace pal::ui
