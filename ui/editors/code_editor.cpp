#include "ui/editors/code_editor.h"

#include "ui/editors/span_lexer.h"

#include <QApplication>
#include <QEvent>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexerpython.h>

#include <memory>
#include <utility>

namespace pal::ui {
namespace {

class Python3Lexer final : public QsciLexerPython {
public:
    using QsciLexerPython::QsciLexerPython;

    // QScintilla's own list is Python 2's.
    [[nodiscard]] const char* keywords(int set) const override {
        return set != 1 ? nullptr
                        : "False None True and as assert async await break class continue def del elif else except "
                          "finally for from global if import in is lambda nonlocal not or pass raise return try while "
                          "with yield";
    }
};

} // namespace

CodeEditor::CodeEditor(const char* name, const QString& accessibleName) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setFrameShape(QFrame::NoFrame);
    setUtf8(true);
    setLexer(new Python3Lexer(this));
    QWidget::setFont({}); // So that it follows its parent's, which QScintilla does not.
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(4);
    setBackspaceUnindents(true);
    setWrapMode(WrapWord);
    setWrapIndentMode(WrapIndentSame);
    setExtraAscent(1);
    setExtraDescent(2);
    setMarginLineNumbers(0, true);
    setMarginWidth(1, fontMetrics().height());
    setMarginMarkerMask(1, 1 << StepArrow | 1 << ErrorSign);
    markerDefine(Background, StepLine);
    markerDefine(Background, ErrorLine);
    markerDefine(Circle, Breakpoint);
    markerDefine(RightTriangle, StepArrow);
    markerDefine('!', ErrorSign);
    // These would swallow the window's shortcuts, or delete and swap lines at a slip of the finger.
    dropKeys({Qt::Key_Escape, (Qt::ALT | Qt::Key_Home).toCombined(), (Qt::ALT | Qt::Key_End).toCombined(),
              (Qt::CTRL | Qt::Key_L).toCombined(), (Qt::CTRL | Qt::Key_T).toCombined()});
    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitLineNumbers);
    CodeEditor::recolour();
}

void CodeEditor::setLanguage(Language language) {
    if (std::exchange(m_language, language) != language) {
        const std::unique_ptr<QsciLexer> earlier(lexer());
        setLexer(language == Language::Python ? static_cast<QsciLexer*>(new Python3Lexer(this))
                                              : new SpanLexer(this, language, holdsProse()));
        QWidget::setFont({});
        recolour();
    }
}

void CodeEditor::dropKeys(std::initializer_list<int> keys) {
    for (const int key : keys) {
        if (QsciCommand* command = standardCommands()->boundTo(key)) {
            command->key() == key ? command->setKey(0) : command->setAlternateKey(0);
        }
    }
}

void CodeEditor::load(const QString& text) {
    markerDeleteAll();
    clearAnnotations();
    setEolMode(text.contains("\r\n") ? EolWindows : EolUnix);
    setText(text);
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    setModified(false);
}

void CodeEditor::revise(const QString& text) {
    const QByteArray old = this->text().toUtf8();
    const QByteArray now = text.toUtf8();
    // In whole lines, so that no character is split.
    const qsizetype same = std::ranges::mismatch(old, now).in1 - old.begin();
    const qsizetype start = old.first(same).lastIndexOf('\n') + 1;
    const qsizetype sameAtEnd =
        std::mismatch(old.rbegin(), old.rend() - start, now.rbegin(), now.rend() - start).first - old.rbegin();
    const qsizetype lineEnd = old.indexOf('\n', old.size() - sameAtEnd);
    const qsizetype kept = lineEnd < 0 ? 0 : old.size() - lineEnd - 1;
    const QByteArray middle = now.sliced(start, now.size() - kept - start);
    beginUndoAction();
    SendScintilla(SCI_SETTARGETRANGE, static_cast<unsigned long>(start), static_cast<long>(old.size() - kept));
    SendScintilla(SCI_REPLACETARGET, static_cast<std::uintptr_t>(middle.size()), middle.constData());
    endUndoAction();
}

void CodeEditor::markError(int line) {
    markerDeleteAll(ErrorLine);
    markerDeleteAll(ErrorSign);
    if (line > 0) {
        const int index = std::min(line, lines()) - 1;
        markerAdd(index, ErrorLine);
        markerAdd(index, ErrorSign);
    }
}

void CodeEditor::goToLine(int line) {
    setCursorPosition(std::clamp(line, 1, lines()) - 1, 0);
    ensureCursorVisible();
    setFocus();
}

void CodeEditor::scrollTo(int line) {
    setCursorPosition(std::clamp(line, 1, lines()) - 1, 0);
    setFirstVisibleLine(static_cast<int>(SendScintilla(SCI_VISIBLEFROMDOCLINE, line - 1)));
}

void CodeEditor::fitLineNumbers() {
    setMarginWidth(0, QString(std::max<qsizetype>(2, QString::number(lines()).size()) + 1, '9'));
}

void CodeEditor::recolour() {
    using Lexer = QsciLexerPython;
    const QColor paper = QApplication::palette().color(QPalette::Base);
    QsciLexer& python = *lexer();
    python.setDefaultPaper(paper);
    python.setDefaultColor(colour(Colour::Text));
    python.setPaper(paper);
    python.setColor(colour(Colour::Text));
    python.setFont(codeFont(font()));
    python.setEolFill(false);
    const std::initializer_list<std::pair<Colour, std::vector<int>>> inks{
        {Colour::Keyword, {Lexer::Keyword, Lexer::Decorator}},
        {Colour::Number, {Lexer::Number}},
        {Colour::Comment, {Lexer::Comment, Lexer::CommentBlock}},
        {Colour::Function, {Lexer::FunctionMethodName, Lexer::ClassName}},
        {Colour::String,
         {Lexer::DoubleQuotedString, Lexer::SingleQuotedString, Lexer::TripleSingleQuotedString,
          Lexer::TripleDoubleQuotedString, Lexer::DoubleQuotedFString, Lexer::SingleQuotedFString,
          Lexer::TripleSingleQuotedFString, Lexer::TripleDoubleQuotedFString}}};
    for (const auto& [tint, styles] : inks) {
        for (const int style : styles) {
            python.setColor(colour(tint), style);
        }
    }
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, paper);
    setMarginsFont(codeFont(font()));
    setMarginsBackgroundColor(paper);
    setMarginsForegroundColor(colour(Colour::Muted));
    setCaretForegroundColor(colour(Colour::Text));
    setSelectionBackgroundColor(QApplication::palette().color(QPalette::Highlight));
    setSelectionForegroundColor(QApplication::palette().color(QPalette::HighlightedText));
    for (const auto& [marker, tint] : {std::pair{StepLine, Colour::StepFill},
                                       {ErrorLine, Colour::FailFill},
                                       {Breakpoint, Colour::Fail},
                                       {StepArrow, Colour::Accent},
                                       {ErrorSign, Colour::Fail}}) {
        setMarkerBackgroundColor(colour(tint), marker);
        setMarkerForegroundColor(colour(tint), marker);
    }
    setMarkerBackgroundColor(paper, ErrorSign);
    fitLineNumbers();
}

void CodeEditor::changeEvent(QEvent* event) {
    QsciScintilla::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        recolour();
    }
}

int CodeEditor::lineUnder(QPoint point) const {
    const long position = SendScintilla(SCI_POSITIONFROMPOINT, point.x(), static_cast<long>(point.y()));
    return static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, position)) + 1;
}

void CodeEditor::defineInk(int indicator, Colour tint) {
    indicatorDefine(TextColorIndicator, indicator);
    setIndicatorForegroundColor(colour(tint), indicator);
}

void CodeEditor::fillLines(int indicator, int first, int last) {
    const long start = SendScintilla(SCI_POSITIONFROMLINE, first - 1);
    SendScintilla(SCI_SETINDICATORCURRENT, indicator);
    SendScintilla(SCI_INDICATORFILLRANGE, start, SendScintilla(SCI_GETLINEENDPOSITION, last - 1) - start);
}

void CodeEditor::clearIndicator(int indicator) {
    SendScintilla(SCI_SETINDICATORCURRENT, indicator);
    SendScintilla(SCI_INDICATORCLEARRANGE, 0, length());
}

} // namespace pal::ui
