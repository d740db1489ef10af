#include "core/author/ablations/layout.h"

#include <QRegularExpression>

#include <algorithm>

namespace pal::ablation {
namespace {

QString unnumbered(const QString& line) {
    return line.trimmed().removeIf([](QChar letter) { return letter.isDigit(); });
}

} // namespace

QList<Example> sentExamples(const QStringList& lines) {
    QList<Example> all = findExamples(lines).all;
    all.removeIf([](const Example& example) { return !example.enabled; });
    return all;
}

Layout::Layout(const QString& written, Template parsed)
    : lines(splitLines(written)), text(lines.join('\n')), source(std::move(parsed)), parts(outlineTemplate(lines)),
      found(findExamples(lines)), examples(sentExamples(lines)) {
    static const QRegularExpression opensPython(R"([`~]\s*(i?python|py)?[23]?\s*$)",
                                                QRegularExpression::CaseInsensitiveOption);
    for (qsizetype start = 0; const QString& line : lines) {
        m_starts << std::exchange(start, start + line.size() + 1);
    }
    for (qsizetype line = found.ask.first; line < found.ask.end; ++line) {
        m_frame << unnumbered(lines[line]);
    }
    bool isFenced = false;
    for (qsizetype first = 0, line = 0; line <= lines.size(); ++line) {
        const TemplatePart part = parts.value(line, TemplatePart::Role);
        if (part == TemplatePart::Header || part == TemplatePart::Role || part == TemplatePart::Fence) {
            if (!isFenced || lines[first - 1].contains(opensPython)) {
                readPassage({first, line}, isFenced);
            }
            isFenced = part == TemplatePart::Fence && !isFenced;
            first = line + 1;
        }
    }
}

void Layout::readPassage(LineRange passage, bool isFenced) {
    QStringList code = lines.sliced(passage.first, passage.size());
    const QList<LineKind> kinds = classifyLines(code);
    for (qsizetype at = 0; at < code.size(); ++at) {
        if (parts[passage.first + at] == TemplatePart::Note || (!isFenced && kinds[at] == LineKind::Prose)) {
            code[at].fill(' ');
        }
    }
    for (PythonToken token : pythonTokens(code.join('\n') + '\n')) {
        token.start += startOf(passage.first);
        m_tokens << token;
    }
}

qsizetype Layout::lineAt(qsizetype offset) const {
    return std::ranges::upper_bound(m_starts, offset) - m_starts.begin() - 1;
}

QList<PythonToken> Layout::tokensIn(LineRange range) const {
    const auto from = [&](qsizetype line) {
        return std::ranges::lower_bound(m_tokens, startOf(line), {}, &PythonToken::start);
    };
    return {from(range.first), from(std::max(range.first, range.end))};
}

QList<PythonToken> Layout::programOf(const Example& example) const {
    QList<PythonToken> program;
    QList<PythonToken> fenced;
    bool isFenced =
        parts.sliced(example.lines.first, example.replyLine - example.lines.first).count(TemplatePart::Fence) % 2 == 1;
    for (qsizetype line = example.replyLine; line <= example.lastLine; ++line) {
        isFenced = isFenced != (parts[line] == TemplatePart::Fence);
        (isFenced ? fenced : program) << tokensIn({line, line + 1});
    }
    return fenced.size() > 1 ? fenced : program;
}

bool Layout::isInFrame(qsizetype line) const {
    return m_frame.contains(unnumbered(lines[line]));
}

bool Layout::isInExample(qsizetype line) const {
    const auto next = std::ranges::upper_bound(examples, line, {}, [](const Example& one) { return one.lines.first; });
    return next != examples.begin() && next[-1].lines.contains(line);
}

Splice Layout::removing(qsizetype start, qsizetype end) const {
    static const QRegularExpression onlyMarks(R"(\A[\s#*•-]*(\d+[.)])?\s*\z)");
    const qsizetype lineStart = startOf(lineAt(start));
    const qsizetype nextLine = startOf(lineAt(end) + 1);
    const QString before = text.sliced(lineStart, start - lineStart);
    const QString after = text.sliced(end, nextLine - end);
    if (!before.contains(onlyMarks)) {
        return {lineStart + before.lastIndexOf(QRegularExpression(R"(\S)")) + 1, end};
    }
    return after.trimmed().isEmpty() ? Splice{lineStart, nextLine} : Splice{start, end + indentOf(after)};
}

QString Layout::spliced(QList<Splice> splices) const {
    std::ranges::stable_sort(splices, {}, &Splice::start);
    QString result;
    qsizetype copied = 0;
    for (const Splice& splice : std::as_const(splices)) {
        result += text.sliced(copied, std::max<qsizetype>(0, splice.start - copied)) + splice.text;
        copied = std::max(copied, splice.end);
    }
    return result + text.sliced(copied);
}

} // namespace pal::ablation
