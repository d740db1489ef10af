#include "core/optimise/advice.h"

#include "core/model/reply_text.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/examples.h"
#include "core/prompt/header.h"
#include "core/prompt/line_edit.h"
#include "core/prompt/notes.h"
#include "core/prompt/outline.h"

#include <QRegularExpression>

namespace pal::optimising {
namespace {

constexpr qsizetype maxQuotedCharacters = 1500;

/// What stands before the first example, or else before the question, less the gap at its end.
LineRange instructionsIn(const QStringList& lines) {
    const Examples found = findExamples(lines);
    LineRange range{headerLength(lines), found.ask.first};
    range.end = found.all.isEmpty() ? range.end : std::min(range.end, found.all.first().lines.first);
    while (range.size() > 0 && lines[range.end - 1].trimmed().isEmpty()) {
        --range.end;
    }
    return range;
}

QString described(const Trial& trial) {
    const Attempt& attempt = trial.attempt;
    const QString work = attempt.program.isEmpty() ? withoutReasoning(attempt.reply.text) : attempt.program;
    QStringList lines{"Question: " + trial.row.inputs.value("question").left(maxQuotedCharacters),
                      "Its reply:", work.trimmed().left(maxQuotedCharacters),
                      "What went wrong: " + trial.grading.explanation.left(maxQuotedCharacters)};
    if (!trial.target.isEmpty()) {
        lines << "The right answer: " + trial.target.left(maxQuotedCharacters);
    }
    if (!attempt.hints.isEmpty()) {
        lines << "A possible cause: " + attempt.hints.first().message;
    }
    return lines.join('\n');
}

} // namespace

Request adviceRequest(const QString& templateText, const QList<Trial>& failures, int proposal) {
    constexpr qsizetype shown = 4;
    const QStringList lines = splitLines(templateText);
    const LineRange range = instructionsIn(lines);
    QStringList instructions = lines.sliced(range.first, range.size());
    instructions.removeIf([](const QString& line) { return isNote(line) || roleOfLine(line); });
    QStringList parts{instructions.isEmpty() ? "A model was asked some questions."
                                             : "A model was given these instructions:\n\n" + instructions.join('\n'),
                      "It got these questions wrong."};
    for (qsizetype index = 0; index < std::min(shown, failures.size()); ++index) {
        parts << described(failures[(proposal * shown + index) % failures.size()]);
    }
    parts << "Write one to three short sentences of advice to add to its instructions, so that it avoids such mistakes "
             "on other questions. Do not mention these questions or their numbers, and write no code. Reply with the "
             "advice only.";
    const int maxTokens = std::max(Sampling().maxTokens, parseTemplate(templateText).value_or(Template()).maxTokens);
    return {.messages = {{Role::User, parts.join("\n\n")}},
            .sampling = {.temperature = 0.7, .maxTokens = maxTokens},
            .sample = proposal};
}

std::optional<QString> withAdvice(const QString& templateText, const QString& reply) {
    constexpr qsizetype maxCharacters = 600;
    static const QRegularExpression unfit(R"(```|[{}]|^%%|^---|\p{C}|^\P{L}*$)");
    const QString advice = reply.simplified();
    if (advice.size() > maxCharacters || advice.contains(unfit) || roleOfLine(advice)) {
        return std::nullopt;
    }
    const QStringList lines = splitLines(templateText);
    const LineRange range = instructionsIn(lines);
    const Template before = parseTemplate(templateText).value_or(Template());
    // In flat text, what precedes the question may be its label or its code, so the advice goes above it all.
    const LineEdit edit = !before.hasRoles   ? LineEdit{range.first, 0, {advice, ""}}
                          : range.size() > 0 ? LineEdit{range.end, 0, {advice}}
                                             : LineEdit{range.first, 0, {"system:", advice, ""}};
    const QString text = edited(templateText, edit);
    const Result<Template> after = parseTemplate(text);
    const bool isSameOtherwise =
        after && after->stops == before.stops && exampleQuestions(text) == exampleQuestions(templateText);
    return isSameOtherwise ? std::optional(text) : std::nullopt;
}

} // namespace pal::optimising
