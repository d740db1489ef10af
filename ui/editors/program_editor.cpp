#include "ui/editors/program_editor.h"

#include "ui/widgets/actions.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>
#include <QTimer>
#include <QToolTip>

#include <algorithm>

namespace pal::ui {

ProgramEditor::ProgramEditor() : CodeEditor("programEditor", tr("Program")) {
    setWrapIndentMode(WrapIndentIndented);
    setAnnotationDisplay(AnnotationStandard);
    setMarginSensitivity(0, true);
    setMarginSensitivity(1, true);
    setMarginSensitivity(2, true);
    setMarginWidth(2, fontMetrics().height() - 2);
    setMarginMarkerMask(2, marginMarkerMask(1));
    setMarginMarkerMask(1, 1 << Breakpoint);
    connect(this, &QsciScintilla::marginClicked, this, [this](int, int index) { toggleBreakpoint(index + 1); });
    // Scintilla repaints only what it changed, which would leave pieces of the workings behind.
    connect(this, &QsciScintillaBase::SCN_UPDATEUI, viewport(), qOverload<>(&QWidget::update));
    ProgramEditor::recolour();
}

void ProgramEditor::recolour() {
    CodeEditor::recolour();
    defineInk(DimInk, Colour::Faint);
    indicatorDefine(SquiggleIndicator, SuspectWave);
    setIndicatorForegroundColor(colour(Colour::Warning), SuspectWave);
    indicatorDefine(FullBoxIndicator, LinkBox);
    setIndicatorDrawUnder(true, LinkBox);
    setIndicatorForegroundColor(colour(Colour::ChangedFill), LinkBox);
    setIndicatorOutlineColor(colour(Colour::Warning), LinkBox);
}

void ProgramEditor::markSuspects(const QList<Hint>& hints) {
    clearIndicator(SuspectWave);
    for (const Hint& hint : hints) {
        if (hint.line > 0) {
            fillLines(SuspectWave, hint.line, hint.line);
        }
    }
}

void ProgramEditor::box(int line, int column, int endColumn) {
    SendScintilla(SCI_SETINDICATORCURRENT, LinkBox);
    SendScintilla(SCI_INDICATORFILLRANGE, SendScintilla(SCI_POSITIONFROMLINE, line - 1) + column,
                  static_cast<long>(endColumn - column));
    viewport()->update();
}

std::pair<int, int> ProgramEditor::placeUnder(QPoint point) const {
    const long position = SendScintilla(SCI_CHARPOSITIONFROMPOINTCLOSE, point.x(), static_cast<long>(point.y()));
    const int line = position < 0 ? 0 : lineUnder(point);
    return {line, static_cast<int>(position - SendScintilla(SCI_POSITIONFROMLINE, std::max(0, line - 1)))};
}

void ProgramEditor::follow(const QString& program) {
    const QString shown = text();
    if (program.startsWith(shown)) {
        append(program.sliced(shown.size()));
    } else {
        load(program);
    }
    ensureLineVisible(lines() - 1);
}

void ProgramEditor::markStep(int line, bool reveal) {
    markerDeleteAll(StepLine);
    markerDeleteAll(StepArrow);
    if (line > 0) {
        markerAdd(line - 1, StepLine);
        if (line != errorLine()) {
            markerAdd(line - 1, StepArrow);
        }
        if (reveal) {
            ensureLineVisible(line - 1);
        }
    }
    viewport()->update();
}

void ProgramEditor::keepBright(const std::optional<std::vector<int>>& bright) {
    clearIndicator(DimInk);
    for (int line = 1; bright && line <= lines(); ++line) {
        if (!std::ranges::binary_search(*bright, line)) {
            fillLines(DimInk, line, line);
        }
    }
    viewport()->update();
}

void ProgramEditor::toggleBreakpoint(int line) {
    if (breakpoints().contains(line)) {
        markerDelete(line - 1, Breakpoint);
    } else {
        markerAdd(line - 1, Breakpoint);
    }
}

std::set<int> ProgramEditor::breakpoints() const {
    std::set<int> found;
    for (int line = 0; (line = markerFindNext(line, 1 << Breakpoint) + 1) > 0;) {
        found.insert(line);
    }
    return found;
}

int ProgramEditor::cursorLine() const {
    return static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, SendScintilla(SCI_GETCURRENTPOS))) + 1;
}

void ProgramEditor::paintEvent(QPaintEvent* event) {
    CodeEditor::paintEvent(event);
    if (!m_workingOf) {
        return;
    }
    QPainter painter(viewport());
    const long top = firstVisibleLine();
    const long last =
        std::min<long>(lines() - 1, SendScintilla(SCI_DOCLINEFROMVISIBLE, top + SendScintilla(SCI_LINESONSCREEN)));
    for (long index = SendScintilla(SCI_DOCLINEFROMVISIBLE, top); index <= last; ++index) {
        if (!paintWorking(painter, static_cast<int>(index))) {
            // The row stays once added, so that lines do not jump about while stepping.
            QTimer::singleShot(0, this, [this, index] { annotate(static_cast<int>(index), " ", 0); });
        }
    }
}

bool ProgramEditor::paintWorking(QPainter& painter, int index) {
    const QString working = m_workingOf(index + 1);
    const long end = SendScintilla(SCI_GETLINEENDPOSITION, index);
    const auto xOf = [this](long position) {
        return static_cast<int>(SendScintilla(SCI_POINTXFROMPOSITION, 0, position));
    };
    QRect room(0, static_cast<int>(SendScintilla(SCI_POINTYFROMPOSITION, 0, end)), viewport()->width() - smallGap,
               textHeight(index));
    const bool hasRow = SendScintilla(SCI_ANNOTATIONGETLINES, index) > 0;
    if (hasRow) {
        room.translate(0, room.height());
    }
    room.setLeft(hasRow ? xOf(SendScintilla(SCI_GETLINEINDENTPOSITION, index)) + 2 * largeGap : xOf(end) + 2 * gap);
    // The result matters most, so a sum gives way at its start, and a value alone at its end.
    const auto giveWay = working.indexOf(" → ") > 0 ? Qt::ElideLeft : Qt::ElideRight;
    const QString fitted = painter.fontMetrics().elidedText(working, giveWay, room.width());
    const bool dimmed = SendScintilla(SCI_INDICATORVALUEAT, DimInk, std::max(0L, end - 1)) != 0;
    painter.setPen(colour(dimmed ? Colour::Faint : index + 1 == errorLine() ? Colour::Fail : Colour::Accent));
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine, fitted);
    return hasRow || fitted == working;
}

bool ProgramEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !m_workingOf) {
        return CodeEditor::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(m_workingOf(lineUnder(help->pos()))), this);
    return true;
}

void ProgramEditor::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse && !hasSelectedText()) {
        SendScintilla(SCI_GOTOPOS, SendScintilla(SCI_POSITIONFROMPOINT, event->x(), static_cast<long>(event->y())));
    }
    QMenu* menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    emit fillContextMenu(menu);
    menu->popup(event->globalPos());
}

} // namespace pal::ui
