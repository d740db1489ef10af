#include "ui/widgets/labels.h"

#include "ui/widgets/actions.h"

#include <QEvent>
#include <QPainter>

namespace pal::ui {

TextLabel::TextLabel(const QString& text, Colour tint) : QLabel(text), m_tint(tint) {
    setTextFormat(Qt::PlainText);
    setColour(tint);
}

void TextLabel::setColour(Colour tint) {
    m_tint = tint;
    if (palette().color(QPalette::WindowText) != colour(tint)) {
        QPalette tinted;
        tinted.setColor(QPalette::WindowText, colour(tint));
        tinted.setColor(QPalette::Text, colour(tint));
        setPalette(tinted);
    }
}

void TextLabel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        setColour(m_tint);
    }
    QLabel::changeEvent(event);
}

ElidedLabel::ElidedLabel(Colour tint) : TextLabel({}, tint) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        setToolTip(fontMetrics().horizontalAdvance(text()) > width() ? plainToolTip(text()) : QString());
    }
    return TextLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    const QRect room = contentsRect();
    QPainter(this).drawText(room, static_cast<int>(alignment()) | Qt::TextSingleLine,
                            fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
}

QString abridged(const QString& text, qsizetype maxCharacters) {
    return text.size() > maxCharacters ? text.first(maxCharacters) + "…" : text;
}

void emphasise(QWidget* widget, double scale) {
    QFont font = widget->font();
    font.setBold(true);
    if (scale != 1) {
        font.setPointSizeF(font.pointSizeF() * scale);
    }
    widget->setFont(font);
}

TextLabel* makeEmptyState() {
    auto* label = new TextLabel({}, Colour::Muted);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(largeGap);
    label->setBackgroundRole(QPalette::Base);
    label->setAutoFillBackground(true);
    return label;
}

} // namespace pal::ui
