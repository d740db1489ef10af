#include "core/teach/handout/exhibit.h"

#include "core/answer/plain_text.h"
#include "core/explain/divergence.h"
#include "core/solve/part.h"
#include "core/solve/react_text.h"
#include "core/teach/handout/artifacts.h"
#include "core/teach/handout/program.h"
#include "core/teach/sums.h"

#include <QObject>
#include <QRegularExpression>

#include <algorithm>

namespace pal::handout {
namespace {

constexpr qsizetype mostAnswerCharacters = 1000;
constexpr qsizetype mostReplyCharacters = 20'000;

/// A page cannot set LaTeX, so that becomes plain arithmetic. Any other reply stays as it was written.
QString readable(const QString& reply) {
    static const QRegularExpression latex(R"(\\(?:[[(]|(?:d?frac|text|boxed)\{|times\b))");
    static const QRegularExpression blankLine(R"(\n[ \t]++(?=\n))");
    return reply.contains(latex) ? answer::plainText(reply).remove(blankLine) : reply.trimmed();
}

void writeReasoning(Page& page, const QString& reply) {
    const QString whole = readable(reply);
    const QList<Sum> sums = checkSums(whole);
    const QString text = clipped(whole, mostReplyCharacters);
    qsizetype done = 0;
    page << "<p class='text reply'>";
    for (const Sum& sum : sums) {
        if (const qsizetype end = sum.start + sum.length; sum.isSlip && end > done && end <= mostReplyCharacters) {
            const qsizetype start = std::max(sum.start, done);
            page << text.sliced(done, start - done) << "<mark>" << text.sliced(start, end - start)
                 << "</mark><span class='secret mended'>" << QObject::tr("should be %1").arg(sum.right) << "</span>";
            done = end;
        }
    }
    page << text.sliced(done) << "</p><p class='secret remark "
         << (std::ranges::any_of(sums, &Sum::isSlip) ? "error" : "") << "'>" << describeSums(sums) << "</p>";
}

void writeFolded(Page& page, const char* style, const QString& title, const QString& text) {
    page << "<details class='folded " << style << "'><summary>" << title << "</summary><pre>\n"
         << clipped(text) << "</pre></details>";
}

void writeRun(Page& page, const LessonStep& step, const Attempt& attempt, Language language, bool decides) {
    const Execution& execution = attempt.execution;
    QList<Remark> remarks;
    if (execution.error) {
        const auto& [type, message, line] = *execution.error;
        remarks.append({line, "error", message.isEmpty() ? type : type + ": " + message});
    }
    for (const Hint& hint : attempt.hints) {
        remarks.append({hint.line, "secret hint", QObject::tr("Hint: %1").arg(hint.message)});
    }
    const bool linesUp = decides && execution.trace && !step.worked.isEmpty();
    if (linesUp) {
        const Divergence divergence = firstDivergence(execution, step.worked);
        remarks.append({divergence.line, "secret divergence", divergence.message});
    }
    // Its end would give the answer away.
    const bool fromStart = !step.reveal.isEmpty() && !execution.error;
    writeProgram(page, attempt, language, remarks, {.line = decides ? step.line : 0, .otherwiseFirst = fromStart});
    if (linesUp) {
        writeFolded(page, "secret", QObject::tr("Worked solution"), answer::plainText(step.worked));
    }
}

void writeAttempt(Page& page, const LessonStep& step, Method method, const Attempt& attempt, Language language,
                  bool decides) {
    if (!attempt.program.isEmpty()) {
        if (attempt.round > 0) {
            page << "<p class=text>" << clipped(readTurn(attempt.reply.text).thought) << "</p>";
        }
        writeRun(page, step, attempt, language, decides);
        writeArtifacts(page, attempt.execution.artifacts);
        if (isObserved(attempt.execution)) {
            page << "<p class='secret text remark'>" << observationLabel << " "
                 << observationOf(attempt.execution, attempt.program) << "</p>";
        }
        return;
    }
    if (method == Method::ChainOfThought && !attempt.reply.text.isEmpty()) {
        writeReasoning(page, attempt.reply.text);
    } else {
        page << "<p class='text reply" << (method == Method::Direct || attempt.part ? " secret" : "") << "'>"
             << readable(clipped(attempt.reply.text)) << "</p>";
    }
    if (attempt.execution.error) {
        page << "<p class='remark error'>" << clipped(attempt.execution.error->message) << "</p>";
    }
}

void writeVotes(Page& page, const Solution& solution) {
    constexpr qsizetype mostCharacters = 60;
    QStringList counts;
    for (const Vote& vote : solution.votes) {
        counts << QObject::tr("%1 for %2")
                      .arg(QString::number(vote.attempts.size()), clipped(vote.answer, mostCharacters));
    }
    if (!counts.isEmpty()) {
        page << "<p class='secret remark'>"
             << QObject::tr("Several samples voted: %1. Only the deciding one is shown.").arg(counts.join("; "))
             << "</p>";
    }
}

} // namespace

void writeExhibit(Page& page, const LessonStep& step, const Replayed& replayed) {
    const auto& [exhibit, method, solution, language] = replayed;
    page << "<article class=" << methodNames.at(static_cast<std::size_t>(method)) << "><header><h3>"
         << methodTitle(method) << "</h3><p class=quiet>" << exhibit.credit()
         << "</p></header><p class=answer><span class=quiet>" << QObject::tr("Answer") << "</span>";
    if (const auto& answer = solution.result().answer) {
        page << "<b class='secret text'>" << clipped(*answer, mostAnswerCharacters) << "</b>";
    } else {
        page << "<b class='secret error'>" << QObject::tr("none") << "</b>";
    }
    page << "<i class=covered>" << QObject::tr("hidden") << "</i></p>";
    writeVotes(page, solution);

    const Attempt& deciding = solution.deciding();
    const auto isShown = [&](const Attempt& attempt) {
        return attempt.request.sample == (attempt.stage == deciding.stage ? deciding.request.sample : 0);
    };
    const bool several = std::ranges::count_if(solution.attempts, isShown) > 1;
    for (const Attempt& attempt : solution.attempts) {
        if (!isShown(attempt)) {
            continue;
        }
        page << "<div class=attempt>";
        if (several) {
            page << "<h4>"
                 << (attempt.part
                         ? partTitle(attempt)
                         : (attempt.number == 1 ? QObject::tr("Attempt %1") : QObject::tr("Attempt %1, a repair"))
                               .arg(attempt.number))
                 << " <span class=error>" << (attempt.execution.error ? QObject::tr("failed") : QString())
                 << "</span></h4>";
        }
        writeAttempt(page, step, method, attempt, language, &attempt == &deciding);
        page << "</div>";
    }
    writeFolded(page, "",
                exhibit.templateName.isEmpty() ? QObject::tr("Template")
                                               : QObject::tr("Template: %1").arg(exhibit.templateName),
                exhibit.recording.templateText);
    page << "</article>\n";
}

} // namespace pal::handout
