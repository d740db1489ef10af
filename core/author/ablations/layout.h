#pragma once

#include "core/prompt/examples.h"
#include "core/prompt/outline.h"
#include "core/prompt/python_tokens.h"
#include "core/prompt/template.h"

namespace pal::ablation {

/// Puts `text` in place of the characters from `start` up to `end`.
struct Splice {
    qsizetype start = 0;
    qsizetype end = 0;
    QString text;
};

/// Those that are not switched off.
QList<Example> sentExamples(const QStringList& lines);

/// Where a template's examples, Python and instructions stand in its text.
class Layout {
public:
    Layout(const QString& written, Template parsed);

    const QStringList lines;
    const QString text; ///< With LF after each line.
    const Template source;
    const QList<TemplatePart> parts;
    const Examples found;
    const QList<Example> examples; ///< Those that are sent.

    /// Past the last line, the end of the text.
    [[nodiscard]] qsizetype startOf(qsizetype line) const { return m_starts.value(line, text.size()); }
    [[nodiscard]] qsizetype lineAt(qsizetype offset) const;

    /// The Python that starts in these lines.
    [[nodiscard]] QList<PythonToken> tokensIn(LineRange range) const;
    [[nodiscard]] QList<PythonToken> programOf(const Example& example) const;
    /// Whether the question has this line round it too, as it may have a cue such as "# Solution in Python".
    [[nodiscard]] bool isInFrame(qsizetype line) const;
    [[nodiscard]] bool isInExample(qsizetype line) const;

    /// What stands there goes, with the space before it, or with its lines if nothing else is on them.
    [[nodiscard]] Splice removing(qsizetype start, qsizetype end) const;
    [[nodiscard]] QString spliced(QList<Splice> splices) const;

private:
    void readPassage(LineRange passage, bool isFenced);

    QList<qsizetype> m_starts;
    QList<PythonToken> m_tokens;
    QStringList m_frame;
};

} // namespace pal::ablation
