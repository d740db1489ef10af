#pragma once

#include "core/protocol/job.h"
#include "ui/theme/theme.h"

#include <Qsci/qsciscintilla.h>

namespace pal::ui {

/// What the template and program editors share: highlighting in the theme's colours, and a mark for an error.
/// Lines count from 1 here, as in messages; QScintilla's own count from 0.
class CodeEditor : public QsciScintilla {
    Q_OBJECT

public:
    CodeEditor(const char* name, const QString& accessibleName);

    void setLanguage(Language language);
    /// Replaces the text, with no way to undo.
    void load(const QString& text);
    /// Changes only what differs, as one step that can be undone.
    void revise(const QString& text);
    /// Line 0 clears the mark.
    void markError(int line);
    [[nodiscard]] int errorLine() const { return markerFindNext(0, 1 << ErrorLine) + 1; }
    void goToLine(int line);
    /// Puts the cursor there and the line at the top, and leaves the focus where it is.
    void scrollTo(int line);

protected:
    enum Marker : std::uint8_t { StepLine, ErrorLine, Breakpoint, StepArrow, ErrorSign };

    virtual void recolour();
    [[nodiscard]] virtual bool holdsProse() const { return false; }
    void changeEvent(QEvent* event) override;

    [[nodiscard]] int lineUnder(QPoint point) const;
    void defineInk(int indicator, Colour tint);
    void fillLines(int indicator, int first, int last);
    void clearIndicator(int indicator);
    void dropKeys(std::initializer_list<int> keys);

private:
    void fitLineNumbers();

    Language m_language = Language::Python;
};

} // namespace pal::ui
