#pragma once

#include "core/prompt/outline.h"
#include "ui/editors/code_editor.h"

namespace pal {
struct CheckReport;
}

namespace pal::ui {

/// Highlights a template: Python in its examples, plain ink for prose, and a box round each placeholder.
/// Its margin holds each example's result, and problems are underlined.
class TemplateEditor : public CodeEditor {
    Q_OBJECT

public:
    enum Indicator : std::uint8_t {
        HeaderInk = 8,
        RoleInk,
        ProseInk,
        FenceInk,
        NoteInk,
        PlaceholderBox,
        ErrorWave,
        WarningWave
    };

    TemplateEditor();

    /// `parts` has one entry a line. `inputs` are the names that are placeholders.
    void showOutline(const QList<TemplatePart>& parts, const QStringList& inputs);
    void showReport(const CheckReport& report);

protected:
    void recolour() override;
    [[nodiscard]] bool holdsProse() const override { return true; }
    bool viewportEvent(QEvent* event) override;

private:
    struct Mark {
        QString sign; ///< For the margin.
        Colour tint = Colour::Muted;
        QStringList notes;
    };

    void paintVisibleLines();

    QMap<int, Mark> m_marks; ///< By line.
    QList<TemplatePart> m_parts;
    QStringList m_inputs;
    std::pair<int, int> m_painted;
};

} // namespace pal::ui
