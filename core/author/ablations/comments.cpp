#include "core/author/ablations/ablations.h"

#include "core/author/ablations/instructions.h"

#include <QObject>

namespace pal::ablation {
namespace {

using Kind = PythonToken::Kind;

bool isQuestionInString(const Layout& layout) {
    return std::ranges::any_of(layout.tokensIn({0, layout.found.questionLine + 1}), [&](const PythonToken& token) {
        return token.kind == Kind::String && token.end() > layout.startOf(layout.found.questionLine);
    });
}

/// Those that open a program or a block, and are not all that it holds.
QList<PythonToken> docstringsIn(const Layout& layout, QList<PythonToken> program) {
    const auto columnOf = [&](const PythonToken& token) {
        return token.start - layout.startOf(layout.lineAt(token.start));
    };
    program.removeIf(
        [](const PythonToken& token) { return token.kind == Kind::Comment || token.kind == Kind::LineEnd; });
    QList<PythonToken> found;
    for (qsizetype at = 0; at + 1 < program.size(); ++at) {
        const PythonToken& token = program[at];
        const bool isLong = token.kind == Kind::String && (token.text.endsWith(R"(""")") || token.text.endsWith("'''"));
        if (isLong && (at == 0 || program[at - 1].text == ":") && columnOf(program[at + 1]) == columnOf(token)) {
            found << token;
        }
    }
    return found;
}

} // namespace

Result<Changed> withoutComments(const Layout& layout) {
    auto [splices, notes] =
        retract(layout, styleWish(R"(\b(comment(s|ed|ing)?|docstrings?)\b)", "(?:comments|docstrings?)"));
    const bool keepsDocstrings = isQuestionInString(layout);
    for (const Example& example : layout.examples) {
        const QList<PythonToken> program = layout.programOf(example);
        QList<PythonToken> comments = keepsDocstrings ? QList<PythonToken>() : docstringsIn(layout, program);
        std::ranges::copy_if(program, std::back_inserter(comments),
                             [](const PythonToken& token) { return token.kind == Kind::Comment; });
        for (const PythonToken& comment : std::as_const(comments)) {
            if (!layout.isInFrame(layout.lineAt(comment.start))) {
                splices << layout.removing(comment.start, comment.end());
            }
        }
    }
    if (splices.isEmpty()) {
        return failure(QObject::tr("It has no comments to remove."));
    }
    return Changed{layout.spliced(splices), QObject::tr("no comments"), notes};
}

} // namespace pal::ablation
