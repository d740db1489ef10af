#pragma once

#include "core/prompt/outline.h"
#include "ui/editors/code_editor.h"

namespace pal::ui {

/// Highlights a template: Python in its examples, plain ink for prose, and a box round each placeholder.
class TemplateEditor : public CodeEditor {
    Q_OBJECT

public:
    enum Indicator : std::uint8_t { HeaderInk = 8, RoleInk, ProseInk, FenceInk, NoteInk, PlaceholderBox };

    TemplateEditor();

    /// `parts` has one entry a line. `inputs` are the names that are placeholders.
    void showOutline(const QList<TemplatePart>& parts, const QStringList& inputs);

protected:
    void recolour() override;

private:
    void paintVisibleLines();

    QList<TemplatePart> m_parts;
    QStringList m_inputs;
    std::pair<int, int> m_painted;
};

} // namespace pal::ui
