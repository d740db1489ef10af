#include "ui/widgets/pane.h"

#include <QPainter>

namespace pal::ui {

Pane::Pane(const QString& title) {
    setTitle(title);
    emphasise(m_heading);
    m_heading->setMinimumHeight(fontMetrics().height() + largeGap);
    m_header->setContentsMargins(gap, 1, smallGap, 2);
    m_header->setSpacing(2);
    m_header->addWidget(m_heading);
    m_header->addSpacing(gap);
    m_header->addWidget(m_subtitle, 1);
    m_body->setContentsMargins(1, 1, 1, 1);
    m_body->setSpacing(0);
    m_body->addLayout(m_header);
}

void Pane::setTitle(const QString& title) {
    setAccessibleName(title);
    m_heading->setText(title);
}

void Pane::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(colour(Colour::Border));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    const int rule = m_header->geometry().bottom();
    painter.drawLine(0, rule, width(), rule);
}

} // namespace pal::ui
