#include "ui/widgets/text_view.h"

#include <QScrollBar>

namespace pal::ui {

TextView::TextView(const char* name, const QString& accessibleName) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFrameShape(QFrame::NoFrame);
    setFont(codeFont());
    document()->setDocumentMargin(gap);
}

void TextView::setRuns(const QList<Run>& runs, bool showEnd) {
    if (runs != m_runs) {
        m_runs = runs;
        m_showEnd = showEnd;
        fill();
    }
}

void TextView::fill() {
    m_stale = !isVisible();
    if (m_stale) {
        return;
    }
    constexpr qsizetype maxLines = 1000;
    QList<Run> shown;
    qsizetype characters = 0;
    qsizetype lines = 0;
    for (auto run = m_runs.crbegin(); run != m_runs.crend(); ++run) {
        qsizetype from = run->text.size();
        for (; from > 0 && characters < maxCharacters && lines < maxLines; ++characters) {
            lines += run->text[--from] == '\n' ? 1 : 0;
        }
        shown.prepend({run->text.sliced(from), run->tint, run->fill});
        if (from > 0) {
            shown.prepend({tr("(The start is too long to show here.)") + '\n', Colour::Muted});
            break;
        }
    }
    clear();
    QTextCursor writer(document());
    writer.beginEditBlock();
    for (const Run& run : shown) {
        QTextCharFormat format;
        format.setForeground(colour(run.tint));
        if (run.fill) {
            format.setBackground(colour(*run.fill));
        }
        writer.insertText(run.text, format);
    }
    writer.endEditBlock();
    moveCursor(m_showEnd ? QTextCursor::End : QTextCursor::Start);
}

void TextView::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    if (m_stale) {
        fill();
    }
}

void TextView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        fill();
    }
}

} // namespace pal::ui
