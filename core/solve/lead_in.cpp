#include "core/solve/lead_in.h"

#include "core/prompt/code_lines.h"
#include "core/prompt/placeholders.h"

#include <QRegularExpression>

#include <algorithm>

namespace pal {
namespace {

bool asksQuestion(const QString& line) {
    return !findPlaceholders(line, {"question"}).isEmpty();
}

/// Where the code that ends a template starts: below the question, or at the `def` whose docstring holds it.
qsizetype startOfEnding(const QStringList& lines, const QList<LineKind>& kinds) {
    qsizetype start = lines.size();
    while (start > 0 && kinds[start - 1] != LineKind::Prose && !isFence(lines[start - 1])) {
        if (asksQuestion(lines[start - 1])) {
            if (kinds[start - 1] == LineKind::Continuation) {
                while (--start > 0 && (kinds[start] != LineKind::Statement || indentOf(lines[start]) > 0)) {
                    if (kinds[start] == LineKind::Prose || kinds[start] == LineKind::Unclear) {
                        return lines.size();
                    }
                }
            }
            break;
        }
        --start;
    }
    return start;
}

QString indented(QStringList lines, qsizetype count) {
    for (qsizetype at = 0; at < count; ++at) {
        lines[at].prepend("    ");
    }
    return lines.join('\n');
}

/// Goes on from an open block such as `def solution():`. Nothing if the program is whole without it.
std::optional<QString> asBodyOfBlock(const QString& program) {
    const QStringList lines = program.split('\n');
    const QStringList code = lines.filter(QRegularExpression("\\S"));
    if (indentOf(code.value(0)) > 0) {
        return program;
    }
    // Servers often strip the space that a reply starts with.
    if (std::all_of(code.begin() + 1, code.end(), [](const QString& line) { return indentOf(line) > 0; }) &&
        !code[0].startsWith("def ") && (code.size() > 1 || code[0].startsWith("return"))) {
        return indented(lines, 1);
    }
    const bool returns = std::ranges::any_of(code, [](const QString& line) { return line.startsWith("return "); });
    return returns ? std::optional(indented(lines, lines.size())) : std::nullopt;
}

/// Where the question is a docstring, a second function like the template's answers a question that the model made up.
QString withoutInventedQuestion(const QString& leadIn, const QString& program) {
    static const QRegularExpression documented(R"(^(def [^\n]*:)[ \t]*\n\s*(?:"""|''')\s*([^\n]+))",
                                               QRegularExpression::MultilineOption);
    static const QRegularExpression returns(R"(^\s*return\b)", QRegularExpression::MultilineOption);
    const QRegularExpressionMatch asked = documented.match(leadIn);
    const qsizetype firstReturn = asked.hasMatch() ? program.indexOf(returns) : -1;
    if (firstReturn >= 0) {
        for (const QRegularExpressionMatch& later : documented.globalMatch(program, firstReturn)) {
            if (later.captured(1) == asked.captured(1) && later.captured(2) != asked.captured(2)) {
                QString kept = program.first(later.capturedStart());
                return kept.remove(QRegularExpression("\n+$"));
            }
        }
    }
    return program;
}

} // namespace

LeadIn leadInOf(const Template& source, const Inputs& inputs) {
    if (source.turns.isEmpty() || (source.hasRoles && source.turns.last().role != Role::Assistant)) {
        return {.language = source.environment.language};
    }
    const QStringList lines = source.turns.last().text.split('\n');
    const QList<LineKind> kinds = classifyLines(lines);
    const qsizetype start = startOfEnding(lines, kinds);
    LeadIn leadIn{.openFence = std::ranges::count_if(lines, isFence) % 2 == 1, .language = source.environment.language};
    const qsizetype firstStatement = kinds.indexOf(LineKind::Statement, start);
    if (firstStatement >= 0 && leadIn.language == Language::Python) {
        // Here an input stands inside a Python string, which it must not end.
        Inputs quoted = inputs;
        for (QString& value : quoted) {
            value.replace('\\', "\\\\").replace('"', "\\\"").replace("'''", R"(\'\'\')");
        }
        leadIn.code = fillPlaceholders(lines.mid(firstStatement).join('\n'), quoted);
    }
    return leadIn;
}

QString withLeadIn(const QString& leadIn, const QString& program) {
    const QString own = leadIn.isEmpty() ? program : withoutInventedQuestion(leadIn, program);
    const QStringList lines = leadIn.split('\n');
    const QList<LineKind> kinds = classifyLines(lines);
    QStringList written = own.split('\n');
    std::ranges::transform(written, written.begin(), [](const QString& line) { return line.trimmed(); });

    QStringList statements;
    bool repeated = false;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        if (kinds[at] == LineKind::Statement && indentOf(lines[at]) == 0) {
            repeated = written.contains(lines[at].trimmed());
            if (!repeated) {
                statements.append(lines[at]);
            }
        } else if (!repeated && !statements.isEmpty() && kinds[at] != LineKind::Blank) {
            statements.last() += '\n' + lines[at];
        }
    }
    QString rest = own;
    if (!repeated && !statements.isEmpty() && statements.last().startsWith("def ") &&
        !statements.last().contains("\n    return")) {
        if (const auto body = asBodyOfBlock(own)) {
            rest = *body;
        } else {
            statements.removeLast();
        }
    }
    return (statements << rest).join('\n');
}

} // namespace pal
