#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "core/solve/json.h"
#include "core/solve/repair.h"
#include "core/trace/step.h"

#include <iostream>

namespace pal::cli {
namespace {

void printSteps(const trace::Trace& recorded, std::string_view output) {
    constexpr std::size_t valueRoom = 200;
    constexpr std::size_t codeWidth = 44;
    constexpr std::size_t numberWidth = 4;
    trace::Cursor cursor(recorded);
    for (std::size_t index = 0; index < recorded.size() && std::cout; ++index) {
        cursor.seek(index);
        const trace::Step step = describeStep(cursor, output, valueRoom);
        std::string line = std::to_string(step.line);
        line.insert(0, numberWidth - std::min(numberWidth, line.size()), ' ');
        line.append("  ").append(recorded.source().line(step.line).substr(0, valueRoom));
        if (const std::string summary = step.summary(); !summary.empty()) {
            line.append(codeWidth - std::min(codeWidth, line.size()), ' ').append("  # ").append(summary);
        }
        print(std::string_view(line += '\n'));
    }
    if (recorded.cut() != trace::Cut::No) {
        say(QString::fromStdString(explainCut(recorded)));
    }
}

void printExecution(const Execution& execution, const QString& program) {
    const std::string_view output = execution.outputView();
    if (!execution.preloaded.isEmpty()) {
        say(QObject::tr("Preloaded: %1").arg(execution.preloaded.join(", ")));
    }
    if (execution.trace) {
        printSteps(*execution.trace, output);
    } else if (!output.empty()) {
        print(output);
        print(std::string_view(output.ends_with('\n') ? "" : "\n"));
    }
    if (!execution.errorOutput.isEmpty()) {
        say(QString::fromUtf8(execution.errorOutput).trimmed());
    }
    if (execution.answer) {
        print(QObject::tr("Answer: %1\n").arg(*execution.answer));
    } else {
        say(QString("[%1] ").arg(outcomeName(execution.outcome)) + describeError(execution, program));
    }
}

} // namespace

Status exec(const Options& options) {
    // Python starts while the files are read.
    Sandbox sandbox;
    sandbox.warmUp();
    const auto source = chosenTemplate(options);
    if (!source) {
        return refuse(source.error());
    }
    const auto program = readFileOrInput(options.subject, maxProgramBytes);
    if (!program) {
        return refuse(program.error());
    }
    const Execution execution = sandbox.runAndWait({program->toStdString(), source->environment, options.trace});
    if (options.json) {
        writeJson(std::cout, execution);
    } else {
        printExecution(execution, *program);
    }
    return execution.answer ? Success : NoAnswer;
}

} // namespace pal::cli
