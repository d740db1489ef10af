#include "core/solve/extract.h"

#include "core/model/reply_text.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/language.h"
#include "core/solve/fences.h"
#include "core/solve/sql_and_bash.h"

#include <QRegularExpression>

#include <algorithm>

namespace pal {
namespace {

bool isBlank(const QString& line) {
    return line.trimmed().isEmpty();
}

QString tidied(QStringList lines, bool dedent) {
    while (!lines.isEmpty() && isBlank(lines.last())) {
        lines.removeLast();
    }
    lines.erase(lines.cbegin(), std::find_if_not(lines.cbegin(), lines.cend(), isBlank));
    // What the first line is indented by comes from the wrapping, since no program can start indented.
    const QString margin = dedent && !lines.isEmpty() ? lines.first().left(indentOf(lines.first())) : QString();
    const bool shared =
        std::ranges::all_of(lines, [&](const QString& line) { return isBlank(line) || line.startsWith(margin); });
    for (QString& line : lines) {
        line.remove(0, shared || &line == &lines.first() ? std::min(margin.size(), line.size()) : 0);
    }
    return lines.join('\n');
}

/// A whole reply such as `4 * 6` is a program. `24` and `04/30/2021` are answers worked out without one.
bool isCalculation(const QString& line) {
    static const QRegularExpression arithmetic(R"(^(?=.*([*+]|\s[-/%]+\s))[\d(][-+*/%().\d\s]*$)");
    return line.size() < 1000 && arithmetic.match(line.trimmed()).hasMatch();
}

/// The lines of an interactive session that were typed, without their prompts.
QStringList typedLines(const QStringList& lines) {
    const auto first = std::ranges::find_if_not(lines, isBlank);
    if (first == lines.end() || !first->startsWith(">>> ")) {
        return lines;
    }
    QStringList typed;
    for (const QString& line : lines) {
        if (line.startsWith(">>>") || line.startsWith("...")) {
            typed.append(line.mid(4));
        }
    }
    return typed;
}

QList<Fence> pythonFences(const QList<Fence>& fences) {
    static const QRegularExpression python("^(i?python|py)[23]?$|^pycon$");
    const bool anyLabelled =
        std::ranges::any_of(fences, [](const Fence& fence) { return python.match(fence.language).hasMatch(); });
    QList<Fence> chosen;
    for (Fence fence : fences) {
        QStringList lines = typedLines(fence.code.split('\n'));
        if (fence.language.isEmpty() && python.match(lines.value(0).trimmed()).hasMatch()) {
            lines.removeFirst();
        }
        fence.code = lines.join('\n');
        const bool labelled = python.match(fence.language).hasMatch();
        const bool hasStatement = classifyLines(lines).contains(LineKind::Statement);
        const bool claimedOutput =
            !chosen.isEmpty() && announcesOutput(fence.lineBefore) && !(labelled && hasStatement);
        const bool unlabelledCode = !anyLabelled && (fence.language.isEmpty() || fence.language == "code") &&
                                    (hasStatement || isCalculation(lines.value(0)));
        if ((labelled || unlabelledCode) && !claimedOutput) {
            chosen.append(fence);
        }
    }
    return chosen;
}

/// A line that touches code and does not read as a sentence is code that is broken, such as `final answer = 4`.
/// Leaving it out would turn an error into a wrong answer.
void claimBrokenLines(const QStringList& lines, QList<LineKind>& kinds) {
    static const QRegularExpression unlikeASentence(R"(^\s*[a-z_](?=.*[-+*/=(]).*[\w)\]'"]\s*$)");
    const QList<LineKind> before = kinds;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const bool touchesCode =
            before.value(at - 1) == LineKind::Statement || before.value(at + 1) == LineKind::Statement;
        if (kinds[at] == LineKind::Prose && touchesCode && unlikeASentence.match(lines[at].left(300)).hasMatch()) {
            kinds[at] = LineKind::Statement;
        }
    }
}

/// An equation set in LaTeX can look like an assignment.
QStringList withoutDisplayedMaths(const QStringList& lines) {
    const QList<LineKind> kinds = classifyLines(lines);
    QStringList kept;
    bool inside = false;
    for (qsizetype at = 0; const QString& line : lines) {
        const QStringView text = QStringView(line).trimmed();
        if (const bool inCode = kinds[at++] == LineKind::Continuation; inside || !inCode) {
            inside = text == u"\\[" || (text == u"$$" ? !inside : inside && text != u"\\]");
        }
        if (!inside) {
            kept.append(line);
        }
    }
    return kept;
}

/// Code that stands bare among prose: from its first statement to its last, less the sentences set between them.
QStringList bareCode(const QStringList& lines) {
    static const QRegularExpression closingLabel(R"(^\W*(output|explanation)\W*(:|$))",
                                                 QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression sentenceEnd(R"([.:!?*>\]]\s*$)");
    QList<LineKind> kinds = classifyLines(lines);
    claimBrokenLines(lines, kinds);
    qsizetype first = kinds.indexOf(LineKind::Statement);
    if (first < 0) {
        const QStringList text = lines.filter(QRegularExpression("\\S"));
        return text.size() == 1 && isCalculation(text[0]) ? text : QStringList();
    }
    // Comments and a docstring above the first statement belong to it.
    while (first > 0 && kinds[first - 1] != LineKind::Prose &&
           (kinds[first - 1] != LineKind::Unclear || lines[first - 1].contains(R"(""")"))) {
        --first;
    }
    QStringList code;
    QStringList doubtful; // Kept only if more code follows.
    for (qsizetype at = first; at < lines.size(); ++at) {
        const LineKind kind = kinds[at];
        if (kind == LineKind::Statement || kind == LineKind::Continuation ||
            (kind != LineKind::Prose && doubtful.isEmpty())) {
            code += std::exchange(doubtful, {}) << lines[at];
        } else if (kind == LineKind::Prose && closingLabel.match(lines[at]).hasMatch()) {
            break;
        } else {
            doubtful.append(kind == LineKind::Prose && sentenceEnd.match(lines[at].right(9)).hasMatch() ? ""
                                                                                                        : lines[at]);
        }
    }
    return code;
}

/// Takes code out of `<code>` tags, or out of backticks when that is all there is on its line.
QStringList unwrapped(QStringList lines) {
    static const QRegularExpression tag(R"(^\s*(<(pre|code|python)\b[^>]*>)+|(</(pre|code|python)>)+\s*$)");
    static const QRegularExpression span(R"(^(?:[^`=#"]*:\s*)?`([^`]+)`\.?\s*$)");
    const QList<LineKind> kinds = classifyLines(lines);
    const bool tagged =
        std::ranges::any_of(lines, [](const QString& line) { return line.trimmed().startsWith('<'); }) &&
        kinds.contains(LineKind::Prose);
    for (qsizetype at = 0; at < lines.size(); ++at) {
        if (kinds[at] != LineKind::Continuation) {
            lines[at].replace(tag, "").replace(span, "\\1");
        } else if (tagged) {
            lines[at].replace(tag, "");
        }
    }
    return lines;
}

} // namespace

ExtractedProgram extractProgram(const QString& reply, const LeadIn& leadIn) {
    static const QRegularExpression opensOwnFence(R"(^\s*```\w)", QRegularExpression::MultilineOption);
    static const QRegularExpression midLine(R"([=(,+*/-] *$)");
    // A byte order mark, an answer's label, and the end-of-text marks that some servers leave in.
    static const QRegularExpression litter(
        R"(^\x{feff}|^\s*(A|Answer): +(?=\w+ *=[^=])|(</s>|<\|\w{1,20}\|>)\s{0,9}$)");
    QString text = withoutReasoning(reply).remove(litter);
    QString start = leadIn.code;
    const bool ownFence = opensOwnFence.match(text).hasMatch();
    if (const qsizetype lastLine = start.lastIndexOf('\n') + 1;
        !start.endsWith('\n') && midLine.match(start).hasMatch()) {
        const QString unfinished = start.sliced(lastLine);
        start.truncate(lastLine);
        const bool standsAlone = ownFence || classifyLines(splitLines(text.trimmed()).first(1))[0] == LineKind::Prose ||
                                 text.contains(unfinished.trimmed());
        text.prepend(standsAlone ? QString() : unfinished);
    }
    if (leadIn.openFence && !ownFence) {
        text.prepend(QString("```%1\n").arg(languageNames.at(static_cast<std::size_t>(leadIn.language))));
    }

    const bool dedent = !start.contains("def ");
    const FencedText markdown = readFences(text);
    const bool isPython = leadIn.language == Language::Python;
    const QList<Fence> fences = isPython ? pythonFences(markdown.fences) : fencesIn(leadIn.language, markdown.fences);
    QStringList blocks;
    for (const Fence& fence : fences) {
        blocks.append(tidied(fence.code.split('\n'), dedent));
    }
    if (fences.isEmpty()) {
        blocks.append(tidied(isPython ? bareCode(unwrapped(typedLines(withoutDisplayedMaths(markdown.linesOutside))))
                                      : bareCodeIn(leadIn.language, markdown.linesOutside),
                             dedent));
    }
    blocks.removeAll("");
    if (blocks.isEmpty()) {
        return {};
    }
    return {withLeadIn(start, blocks.join("\n\n")), !fences.isEmpty() && fences.last().closed};
}

} // namespace pal
