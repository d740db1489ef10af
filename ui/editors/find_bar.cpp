#include "ui/editors/find_bar.h"

#include "ui/widgets/actions.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QToolButton>
#include <Qsci/qsciscintilla.h>

namespace pal::ui {

FindBar::FindBar(QsciScintilla* editor) : m_editor(editor) {
    m_text->setObjectName(editor->objectName() + "Find");
    m_text->setPlaceholderText(tr("Find"));
    m_text->setAccessibleName(tr("Find"));
    m_text->installEventFilter(this);
    connect(m_text, &QLineEdit::textEdited, this, [this] { find(true, true); });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(smallGap, smallGap, smallGap, smallGap);
    row->setSpacing(smallGap);
    row->addWidget(m_text, 1);
    row->addWidget(m_verdict);
    row->addWidget(buttonFor(makeAction(this, {"above", tr("Previous match"), "chevron-up"}, [this] { find(false); })));
    row->addWidget(buttonFor(makeAction(this, {"below", tr("Next match"), "chevron-down"}, [this] { find(true); })));
    row->addWidget(buttonFor(makeAction(this, {"closeFind", tr("Close"), "x-lg"}, [this] { dismiss(); })));
    hide();
}

void FindBar::open() {
    if (const QString selected = m_editor->selectedText(); !selected.isEmpty() && !selected.contains('\n')) {
        m_text->setText(selected);
    }
    show();
    m_text->setFocus();
    m_text->selectAll();
}

void FindBar::dismiss() {
    hide();
    m_editor->setFocus();
}

void FindBar::find(bool forward, bool includePresent) {
    const long from = m_editor->SendScintilla(forward && !includePresent ? QsciScintilla::SCI_GETSELECTIONEND
                                                                         : QsciScintilla::SCI_GETSELECTIONSTART);
    int line = 0;
    int index = 0;
    m_editor->lineIndexFromPosition(static_cast<int>(from), &line, &index);
    const QString text = m_text->text();
    const bool found = text.isEmpty() || m_editor->findFirst(text, false, false, false, true, forward, line, index);
    m_verdict->setText(found ? QString() : tr("Not found"));
}

bool FindBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto* press = static_cast<QKeyEvent*>(event);
    const bool enter = (press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter) &&
                       !press->modifiers().testFlag(Qt::ControlModifier);
    if (!enter && press->key() != Qt::Key_Escape) {
        return false;
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        enter ? find(!press->modifiers().testFlag(Qt::ShiftModifier)) : dismiss();
    }
    return true;
}

} // namespace pal::ui
