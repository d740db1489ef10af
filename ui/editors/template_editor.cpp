#include "ui/editors/template_editor.h"

#include "core/author/checker.h"
#include "core/prompt/placeholders.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QHelpEvent>
#include <QToolTip>

namespace pal::ui {
namespace {

constexpr int resultMargin = 1;
constexpr std::array marginTints{Colour::Muted, Colour::Pass, Colour::Fail, Colour::Warning};

/// Above the lexer's styles and Scintilla's own.
unsigned long marginStyle(Colour tint) {
    constexpr unsigned long first = 64;
    return first + static_cast<unsigned long>(std::ranges::find(marginTints, tint) - marginTints.begin());
}

} // namespace

TemplateEditor::TemplateEditor() : CodeEditor("templateEditor", tr("Template")) {
    indicatorDefine(RoundBoxIndicator, PlaceholderBox);
    setIndicatorDrawUnder(true, PlaceholderBox);
    indicatorDefine(SquiggleIndicator, ErrorWave);
    indicatorDefine(SquiggleIndicator, WarningWave);
    setMarginType(resultMargin, TextMargin);
    setMarginMarkerMask(resultMargin, 1 << StepArrow);
    markerDefine(Invisible, ErrorSign);
    setMarginWidth(resultMargin, QFontMetrics(codeFont(font())).horizontalAdvance("✓99999"));
    dropKeys({(Qt::CTRL | Qt::Key_Slash).toCombined(), (Qt::ALT | Qt::SHIFT | Qt::Key_Up).toCombined(),
              (Qt::ALT | Qt::SHIFT | Qt::Key_Down).toCombined()});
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
    setIndicatorForegroundColor(colour(Colour::Fail), ErrorWave);
    setIndicatorForegroundColor(colour(Colour::Warning), WarningWave);
    for (const Colour tint : marginTints) {
        SendScintilla(SCI_STYLESETFONT, static_cast<std::uintptr_t>(marginStyle(tint)),
                      codeFont(font()).family().toUtf8().constData());
        SendScintilla(SCI_STYLESETSIZE, marginStyle(tint), static_cast<long>(codeFont(font()).pointSize() - 1));
        SendScintilla(SCI_STYLESETFORE, marginStyle(tint), colour(tint));
        SendScintilla(SCI_STYLESETBACK, marginStyle(tint), QApplication::palette().color(QPalette::Base));
    }
}

void TemplateEditor::showReport(const CheckReport& report) {
    using enum ExampleResult::State;
    constexpr qsizetype room = 5;
    m_marks.clear();
    clearIndicator(ErrorWave);
    clearIndicator(WarningWave);
    for (const auto& [example, state, summary] : report.examples) {
        const QString answer = summary.size() > room ? summary.first(room - 1) + "…" : summary;
        const int line = static_cast<int>(example.lastLine + 1);
        const int lastOfCode = isFence(text(line - 1)) ? line - 1 : line;
        m_marks[lastOfCode] = state == Passed
                                  ? Mark{"✓" + answer, Colour::Pass, {tr("This example gives %1").arg(summary)}}
                              : state == Failed ? Mark{"✗", Colour::Fail, {tr("This example fails: %1").arg(summary)}}
                                                : Mark{state == Off ? tr("off") : "…"};
    }
    for (const Flaw& flaw : report.flaws) {
        const bool isError = flaw.severity == Flaw::Severity::Error;
        if (flaw.line > 0) {
            fillLines(isError ? ErrorWave : WarningWave, flaw.line, flaw.line);
            Mark& mark = m_marks[flaw.line];
            mark = {isError ? "✗" : "!", isError ? Colour::Fail : Colour::Warning, mark.notes << flaw.message};
        }
    }
    clearMarginText();
    for (const auto& [line, mark] : m_marks.asKeyValueRange()) {
        SendScintilla(SCI_MARGINSETSTYLE, static_cast<unsigned long>(line - 1),
                      static_cast<long>(marginStyle(mark.tint)));
        SendScintilla(SCI_MARGINSETTEXT, static_cast<std::uintptr_t>(line - 1), mark.sign.toUtf8().constData());
    }
}

bool TemplateEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return CodeEditor::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(m_marks.value(lineUnder(help->pos())).notes.join('\n')), this);
    return true;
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
