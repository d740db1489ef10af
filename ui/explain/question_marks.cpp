#include "ui/explain/question_marks.h"

#include "ui/theme/theme.h"

#include <QHelpEvent>
#include <QPlainTextEdit>
#include <QToolTip>

namespace pal::ui {

QuestionMarks::QuestionMarks(Explanation& explanation, QPlainTextEdit& question)
    : QObject(&explanation), m_explanation(explanation), m_question(question) {
    question.viewport()->setMouseTracking(true);
    question.viewport()->installEventFilter(this);
    connect(&explanation, &Explanation::changed, this, &QuestionMarks::mark);
    connect(&explanation, &Explanation::pointedChanged, this, &QuestionMarks::mark);
    connect(&question, &QPlainTextEdit::textChanged, this, &QuestionMarks::mark);
}

bool QuestionMarks::isCurrent() const {
    return m_question.toPlainText() == m_explanation.question();
}

qsizetype QuestionMarks::linkUnder(QPoint point) const {
    const QTextCursor cursor = m_question.cursorForPosition(point);
    const bool isBeforeCursor = point.x() < m_question.cursorRect(cursor).x();
    return isCurrent() ? linkAt(m_explanation.links(), cursor.position() - (isBeforeCursor ? 1 : 0)) : -1;
}

bool QuestionMarks::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseMove) {
        m_explanation.point(linkUnder(static_cast<QMouseEvent*>(event)->pos()));
    } else if (event->type() == QEvent::Leave) {
        m_explanation.point(-1);
    } else if (event->type() == QEvent::PaletteChange) {
        mark();
    } else if (event->type() == QEvent::ToolTip && m_explanation.pointed() >= 0) {
        const Link& link = m_explanation.links()[m_explanation.pointed()];
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(),
                           link.uses.isEmpty() ? tr("The program does not use this.")
                           : link.reachesAnswer()
                               ? tr("Used on line %1. Retype it, and the program follows.").arg(link.uses.first().line)
                               : tr("It stands on line %1, but never reaches the answer.").arg(link.uses.first().line),
                           &m_question);
        return true;
    }
    return false;
}

void QuestionMarks::mark() {
    QList<QTextEdit::ExtraSelection> marks;
    const QList<Link> links = isCurrent() ? m_explanation.links() : QList<Link>();
    for (qsizetype index = 0; index < links.size(); ++index) {
        const Link& link = links[index];
        QTextEdit::ExtraSelection mark{QTextCursor(m_question.document()), {}};
        mark.cursor.setPosition(static_cast<int>(link.start));
        mark.cursor.setPosition(static_cast<int>(link.start + link.length), QTextCursor::KeepAnchor);
        if (link.reachesAnswer()) {
            mark.format.setUnderlineStyle(QTextCharFormat::SingleUnderline);
            mark.format.setUnderlineColor(colour(Colour::Accent));
        } else if (!link.minor) {
            mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            mark.format.setUnderlineColor(colour(Colour::Fail));
            mark.format.setBackground(colour(Colour::FailFill));
        }
        if (index == m_explanation.pointed()) {
            mark.format.setBackground(colour(Colour::ChangedFill));
        }
        marks.append(mark);
    }
    m_question.setExtraSelections(marks);
}

} // namespace pal::ui
