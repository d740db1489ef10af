#include "app/cli/commands.h"

#include "app/cli/step_text.h"
#include "app/cli/terminal.h"
#include "core/explain/hints.h"
#include "core/solve/answer.h"
#include "core/solve/json.h"

#include <iostream>

namespace pal::cli {
namespace {

void printWhatHappened(const Execution& execution) {
    const std::string_view output = execution.outputView();
    if (execution.trace) {
        const debug::Timeline timeline(*execution.trace);
        StepText text(timeline, output);
        for (std::size_t step = 0; step < execution.trace->size() && std::cout; ++step) {
            print(text.of(step));
        }
    } else if (!output.empty()) {
        print(output);
        print(std::string_view(output.ends_with('\n') ? "" : "\n"));
    }
}

} // namespace

Status exec(const Options& options) {
    const Result<Template> source = chosenTemplateText(options).and_then(parseTemplate);
    auto job = source.and_then([&](const Template& parsed) { return chosenJob(options, parsed); });
    if (!job) {
        return refuse(job.error());
    }
    // Never destroyed, so that nothing waits for the worker to end. It does so when this process has.
    static auto* const sandbox = new Sandbox;
    job->syntax = !options.question.empty();
    Attempt ran{.execution = sandbox->runAndWait(*job)};
    const Terms terms = termsOf(*source, {{"question", QString::fromStdString(options.question)}});
    QCoro::waitFor(enforceContract(ran, terms, *sandbox));
    const Execution& execution = ran.execution;
    const QList<Hint> hints =
        findHints(QString::fromStdString(options.question), QString::fromStdString(job->program), execution);

    if (options.json) {
        writeJson(std::cout, execution, hints,
                  ran.response.isEmpty() ? QJsonObject() : QJsonObject{{"response", ran.response}});
    } else {
        printWhatHappened(execution);
        printResult(execution, *job);
        print(ran.response.isEmpty() ? QString() : ran.response + '\n');
        sayHints(hints);
    }
    if (const Result<> saved = offerArtifacts(execution.artifacts, options); !saved) {
        return refuse(saved.error());
    }
    return execution.answer ? Success : Failure;
}

} // namespace pal::cli
