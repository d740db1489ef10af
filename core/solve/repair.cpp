#include "core/solve/repair.h"

#include "core/contract/contract.h"
#include "core/explain/hints.h"
#include "core/model/reply_text.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/language.h"
#include "core/prompt/placeholders.h"

namespace pal {
namespace {

// The model's own reply stands just above this, so the program is not repeated.
constexpr const char* programWording = "That did not work:\n{error}\n\n"
                                       "Write the whole %1 again, without that mistake, for this question:\n"
                                       "{question}";
constexpr const char* proseWording = "That did not work:\n{error}\n\n"
                                     "Answer this question again, and end with \"The answer is\" and the answer:\n"
                                     "{question}";
constexpr const char* hintsWording =
    "That ran, but its answer may be wrong:\n{error}\n\n"
    "Check the program against the question, and write the whole Python program again, mended if need be:\n"
    "{question}";

} // namespace

bool isRepairable(const Execution& execution) {
    return execution.error && execution.outcome != Outcome::ModelError && execution.outcome != Outcome::Cancelled &&
           execution.error->type != Execution::sandboxError && execution.error->type != "PreloadError" &&
           execution.error->type != contractError && execution.error->type != "AttachmentError";
}

QString describeError(const Execution& execution, const QString& program) {
    if (!execution.error) {
        return {};
    }
    constexpr qsizetype maxQuotedCharacters = 500;
    const auto& [type, message, line] = *execution.error;
    QString text = message.isEmpty() ? type : type + ": " + message;
    if (line > 0) {
        text +=
            QString("\nLine %1: ").arg(line) + splitLines(program).value(line - 1).trimmed().left(maxQuotedCharacters);
    }
    return text;
}

Request carriedOn(Request request, const QString& spoken, const QString& answer) {
    // Where the template began the reply, the model's turn already starts with that.
    if (request.messages.last().role == Role::Assistant) {
        request.messages.removeLast();
    }
    request.messages.append({Role::Assistant, spoken});
    request.messages.append({Role::User, answer});
    return request;
}

Request repairRequest(const Attempt& failed, const QString& wording, Method method, Language language) {
    // Only the program goes back: a reply's claims about its output would mislead, and its prose costs context.
    constexpr qsizetype maxProseCharacters = 1000;
    const QString prose = withoutReasoning(failed.reply.text).trimmed().left(maxProseCharacters);
    const QString shown = !failed.program.isEmpty() ? inFence(failed.program, language)
                          : prose.isEmpty()         ? "(no reply)"
                                                    : prose;
    const QString error =
        failed.hints.isEmpty() ? describeError(failed.execution, failed.program) : describeHints(failed.hints);
    return carriedOn(
        failed.request, shown,
        fillPlaceholders(!wording.isEmpty()       ? wording
                         : answersInProse(method) ? QString(proseWording)
                                                  : QString(programWording).arg(programNoun(language)),
                         {{"question", failed.request.question}, {"program", failed.program}, {"error", error}}));
}

Request hintsRequest(const Attempt& suspect) {
    return repairRequest(suspect, hintsWording, Method::Pal);
}

} // namespace pal
