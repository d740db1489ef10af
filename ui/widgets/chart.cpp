#include "ui/widgets/chart.h"

#include "ui/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace pal::ui {

Chart::Chart(const char* name, const QString& title) {
    setObjectName(name);
    setAccessibleName(title);
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setMinimumSize(fontMetrics().averageCharWidth() * 30, fontMetrics().height() * 9);
}

void Chart::drawNote(QPainter& painter, const QRectF& room, const QString& text) {
    painter.setPen(colour(Colour::Muted));
    painter.drawText(room, Qt::AlignCenter | Qt::TextWordWrap, text);
}

void Chart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    const int line = fontMetrics().height();
    const QRectF room = rect().adjusted(largeGap, gap, -largeGap, -smallGap);
    if (m_pointed >= 0 && m_pointed < m_marks.size()) {
        painter.fillRect(m_marks.at(m_pointed).area, colour(Colour::StepFill));
    }
    m_marks = draw(painter, room.adjusted(0, line + gap, 0, -line - smallGap));

    QStringList texts;
    for (const Mark& mark : std::as_const(m_marks)) {
        texts << mark.text;
    }
    setAccessibleDescription(texts.join('\n'));
    painter.setPen(colour(Colour::Accent));
    painter.drawText(room, Qt::AlignBottom | Qt::TextSingleLine,
                     fontMetrics().elidedText(texts.value(m_pointed), Qt::ElideMiddle, static_cast<int>(room.width())));
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(colour(Colour::Text));
    painter.drawText(room, Qt::AlignTop | Qt::TextSingleLine, accessibleName());
}

void Chart::point(qsizetype mark) {
    if (mark != std::exchange(m_pointed, mark)) {
        update();
    }
}

void Chart::open() {
    if (const Mark mark = m_marks.value(m_pointed); mark.open) {
        mark.open();
    }
}

bool Chart::event(QEvent* event) {
    if (event->type() == QEvent::FocusIn) {
        point(0);
    } else if (event->type() == QEvent::FocusOut || event->type() == QEvent::Leave) {
        point(-1);
    }
    return QWidget::event(event);
}

void Chart::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Up:
        point(std::max<qsizetype>(0, m_pointed - 1));
        break;
    case Qt::Key_Right:
    case Qt::Key_Down:
        point(std::min(m_marks.size() - 1, m_pointed + 1));
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        open();
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

void Chart::mouseMoveEvent(QMouseEvent* event) {
    const auto mark =
        std::ranges::find_if(m_marks, [&](const Mark& each) { return each.area.contains(event->position()); });
    point(mark == m_marks.end() ? -1 : mark - m_marks.begin());
    setCursor(m_pointed < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
}

void Chart::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    open();
}

} // namespace pal::ui
