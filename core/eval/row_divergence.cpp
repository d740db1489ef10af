#include "core/eval/row_divergence.h"

#include "core/answer/plain_text.h"
#include "core/base/background.h"
#include "core/prompt/chain.h"
#include "core/prompt/code_lines.h"

namespace pal {

bool canLineUp(const RowDetail& row) {
    return row.summary.verdict == Verdict::Wrong && row.solution && !row.solution->deciding().program.isEmpty() &&
           row.solution->deciding().round <= 1 && !row.worked().isEmpty();
}

bool isWorkedInPython(const RowDetail& row) {
    const QList<LineKind> kinds = classifyLines(splitLines(row.worked()));
    return kinds.contains(LineKind::Statement) && !kinds.contains(LineKind::Prose) && !answerOfSolution(row.worked());
}

QString workedText(const RowDetail& row) {
    return isWorkedInPython(row) ? row.worked() : answer::plainText(row.worked());
}

QCoro::Task<Divergence> divergenceOf(RowDetail row, Sandbox& sandbox, std::stop_token stop) {
    const Attempt stored = row.solution->deciding();
    Job job{stored.program.toStdString(),
            answeringPart(parseTemplate(row.recording.templateText).value_or(Template())).environment, true};
    const Execution own = co_await sandbox.run(job, stop);
    if (stop.stop_requested() || own.answer != stored.execution.answer) {
        co_return Divergence{.message = QObject::tr("The program did not give the same answer again, so it cannot be "
                                                    "lined up with the worked solution.")};
    }
    Execution other;
    if (isWorkedInPython(row)) {
        job.program = row.worked().toStdString();
        job.environment.answerRule = {};
        other = co_await sandbox.run(job, stop);
    }
    const auto lineUp = [own, other, worked = row.worked()] {
        return other.answer ? firstDivergence(own, other) : firstDivergence(own, worked);
    };
    co_return co_await inBackground(lineUp);
}

} // namespace pal
