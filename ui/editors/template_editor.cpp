#include "ui/editors/template_editor.h"

#include "core/prompt/placeholders.h"

namespace pal::ui {

TemplateEditor::TemplateEditor() : CodeEditor("templateEditor", tr("Template")) {
    indicatorDefine(RoundBoxIndicator, PlaceholderBox);
    setIndicatorDrawUnder(true, PlaceholderBox);
    TemplateEditor::recolour();
    connect(this, &QsciScintillaBase::SCN_UPDATEUI, this, &TemplateEditor::paintVisibleLines);
}

void TemplateEditor::recolour() {
    CodeEditor::recolour();
    defineInk(HeaderInk, Colour::Muted);
    defineInk(RoleInk, Colour::Accent);
    defineInk(ProseInk, Colour::Text);
    defineInk(FenceInk, Colour::Muted);
    defineInk(NoteInk, Colour::Muted);
    QColor box = colour(Colour::Warning);
    setIndicatorOutlineColor(box, PlaceholderBox);
    box.setAlpha(50);
    setIndicatorForegroundColor(box, PlaceholderBox);
}

void TemplateEditor::showOutline(const QList<TemplatePart>& parts, const QStringList& inputs) {
    m_parts = parts;
    m_inputs = inputs;
    m_painted = {};
    paintVisibleLines();
}

void TemplateEditor::paintVisibleLines() {
    // Only near the view, so that the work does not grow with the template.
    constexpr int margin = 200;
    const int top = static_cast<int>(SendScintilla(SCI_DOCLINEFROMVISIBLE, firstVisibleLine()));
    if (top >= m_painted.first && top + margin <= m_painted.second) {
        return;
    }
    m_painted = {std::max(0, top - margin), top + 2 * margin};
    for (const int indicator : {HeaderInk, RoleInk, ProseInk, FenceInk, NoteInk, PlaceholderBox}) {
        clearIndicator(indicator);
    }
    for (int index = m_painted.first; index < std::min({m_painted.second, lines(), static_cast<int>(m_parts.size())});
         ++index) {
        if (m_parts[index] != TemplatePart::Python) {
            fillLines(HeaderInk + static_cast<int>(m_parts[index]), index + 1, index + 1);
        }
        const QString line = text(index);
        long position = SendScintilla(SCI_POSITIONFROMLINE, index);
        qsizetype passed = 0;
        for (const Placeholder& placeholder : findPlaceholders(line, m_inputs)) {
            position += line.sliced(passed, placeholder.start - passed).toUtf8().size();
            passed = placeholder.start;
            SendScintilla(SCI_SETINDICATORCURRENT, PlaceholderBox);
            SendScintilla(SCI_INDICATORFILLRANGE, position,
                          static_cast<long>(line.sliced(passed, placeholder.length).toUtf8().size()));
        }
    }
}

} // namespace pal::ui
