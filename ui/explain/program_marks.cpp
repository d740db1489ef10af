#include "ui/explain/program_marks.h"

#include "core/explain/hints.h"
#include "ui/editors/program_editor.h"

#include <QMouseEvent>

namespace pal::ui {

ProgramMarks::ProgramMarks(Explanation& explanation, ProgramEditor& editor)
    : MessageBar("hints"), m_explanation(explanation), m_editor(editor) {
    editor.viewport()->installEventFilter(this);
    connect(&explanation, &QObject::destroyed, this, [this] { m_editor.viewport()->removeEventFilter(this); });
    connect(&explanation, &Explanation::changed, this, &ProgramMarks::showHints);
    connect(&explanation, &Explanation::divergenceChanged, this, &ProgramMarks::showHints);
    connect(&explanation, &Explanation::changed, this, &ProgramMarks::showPointed);
    connect(&explanation, &Explanation::pointedChanged, this, &ProgramMarks::showPointed);
}

bool ProgramMarks::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseMove) {
        const auto [line, column] = m_editor.placeUnder(static_cast<QMouseEvent*>(event)->pos());
        m_explanation.point(linkAt(m_explanation.links(), line, column));
    } else if (event->type() == QEvent::Leave) {
        m_explanation.point(-1);
    }
    return false;
}

void ProgramMarks::showHints() {
    constexpr qsizetype mostShown = 3;
    const Divergence& divergence = m_explanation.divergence();
    const bool parts = divergence.verdict == Divergence::Verdict::Parts;
    const QList<Hint> hints = m_explanation.hints().mid(0, parts ? mostShown - 1 : mostShown);
    m_editor.markSuspects(QList(hints) << Hint{.line = divergence.line});
    const QString text = describeHints(hints) + '\n' + (parts ? abridged(divergence.message, 240) : QString());
    text.trimmed().isEmpty() ? clear() : say(Kind::Doubt, text.trimmed());
}

void ProgramMarks::showPointed() {
    m_editor.clearBoxes();
    for (const Link link = m_explanation.links().value(m_explanation.pointed()); const Use& use : link.uses) {
        m_editor.box(use.line, use.column, use.endColumn);
    }
}

} // namespace pal::ui
