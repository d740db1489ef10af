#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "core/solve/json.h"

#include <iostream>

namespace pal::cli {

Status render(const Options& options) {
    const auto problem = chosenProblem(options);
    if (!problem) {
        return refuse(problem.error());
    }
    const QList<Message>& messages = problem->request.messages;
    if (options.json) {
        writeJson(std::cout, problem->request);
    } else {
        print(messages.size() == 1 ? messages.first().text : transcript(messages));
    }
    return Success;
}

} // namespace pal::cli
