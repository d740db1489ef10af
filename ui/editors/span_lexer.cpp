#include "ui/editors/span_lexer.h"

#include "core/html/code_spans.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/language.h"

#include <Qsci/qscilexerpython.h>
#include <Qsci/qsciscintilla.h>

#include <array>
#include <utility>

namespace pal::ui {
namespace {

using Python = QsciLexerPython;

/// In the order of CodeSpan::Kind.
constexpr std::array styles{Python::Comment, Python::DoubleQuotedString, Python::Keyword, Python::Number,
                            Python::FunctionMethodName};

} // namespace

const char* SpanLexer::language() const {
    return languageNames.at(static_cast<std::size_t>(m_language));
}

QString SpanLexer::description(int style) const {
    // QScintilla colours only the styles that have one.
    return style <= Python::FunctionMethodName ? QString::number(style) : QString();
}

void SpanLexer::styleText(int start, int end) {
    const QsciScintilla& view = *editor();
    const auto lineAt = [&](int position) {
        return static_cast<int>(view.SendScintilla(QsciScintilla::SCI_LINEFROMPOSITION, position));
    };
    const auto parts = [&](const QString& line) { return m_amongProse && (line.trimmed().isEmpty() || isFence(line)); };
    // A string may have begun on an earlier line.
    int line = m_amongProse ? lineAt(start) : 0;
    while (line > 0 && !parts(view.text(line - 1))) {
        --line;
    }
    startStyling(static_cast<int>(view.SendScintilla(QsciScintilla::SCI_POSITIONFROMLINE, line)));
    QString passage;
    for (const int last = lineAt(end); line <= last; ++line) {
        const QString text = view.text(line);
        if (parts(text)) {
            stylePassage(std::exchange(passage, {}));
            setStyling(static_cast<int>(text.toUtf8().size()), Python::Default);
        } else {
            passage += text;
        }
    }
    stylePassage(passage);
}

void SpanLexer::stylePassage(const QString& text) {
    qsizetype done = 0;
    const auto styleUpTo = [&](qsizetype end, int style) {
        setStyling(static_cast<int>(QStringView(text).sliced(done, end - done).toUtf8().size()), style);
        done = end;
    };
    for (const auto& [kind, start, length] : codeSpans(text, m_language)) {
        styleUpTo(start, Python::Default);
        styleUpTo(start + length, styles.at(static_cast<std::size_t>(kind)));
    }
    styleUpTo(text.size(), Python::Default);
}

} // namespace pal::ui
