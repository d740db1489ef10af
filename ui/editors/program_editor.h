#pragma once

#include "core/explain/hint.h"
#include "ui/editors/code_editor.h"

#include <functional>
#include <set>

namespace pal::ui {

/// Shows a program with its present step, its breakpoints, and each line's working at its end.
class ProgramEditor : public CodeEditor {
    Q_OBJECT

public:
    enum Indicator : std::uint8_t { DimInk = 8, SuspectWave, LinkBox };

    ProgramEditor();

    /// Grows the text without disturbing the view, as a reply streams in.
    void follow(const QString& program);
    /// Line 0 clears the mark.
    void markStep(int line, bool reveal);
    [[nodiscard]] int stepLine() const { return markerFindNext(0, 1 << StepLine) + 1; }
    /// Dims all other lines; nothing dims none.
    void keepBright(const std::optional<std::vector<int>>& bright);

    void markSuspects(const QList<Hint>& hints);
    /// Columns count bytes from 0.
    void box(int line, int column, int endColumn);
    void clearBoxes() { clearIndicator(LinkBox); }
    /// The line and column of the character there; line 0 if there is none.
    [[nodiscard]] std::pair<int, int> placeUnder(QPoint point) const;

    /// Asked only for the lines in view.
    void setWorkingSource(std::function<QString(int line)> source) { m_workingOf = std::move(source); }

    /// Takes back the rows that were added for workings too long to stand beside their lines.
    void forgetWorkingRows() { clearAnnotations(); }

    void toggleBreakpoint(int line);
    [[nodiscard]] std::set<int> breakpoints() const;
    [[nodiscard]] int cursorLine() const;

signals:
    void fillContextMenu(QMenu* menu);

protected:
    void recolour() override;
    void paintEvent(QPaintEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// Returns false if the working needs a row of its own, and has none yet.
    bool paintWorking(QPainter& painter, int index);

    std::function<QString(int line)> m_workingOf;
};

} // namespace pal::ui
