#include "ui/panes/big_answer.h"

#include <QPainter>

namespace pal::ui {

BigAnswer::BigAnswer(const char* name) {
    setObjectName(name);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void BigAnswer::showEntry(const Entry* entry, bool isConcealed, bool isOutdated) {
    constexpr qsizetype maxCharacters = 1000;
    m_isAnswer = entry != nullptr && entry->stage == Entry::Stage::Done && entry->attempt.execution.answer;
    const QString answer = m_isAnswer ? entry->attempt.execution.answer->left(maxCharacters).simplified() : QString();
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
    painter.setFont(large);
    painter.drawText(room, Qt::AlignCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
}

} // namespace pal::ui
