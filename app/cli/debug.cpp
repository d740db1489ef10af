#include "app/cli/commands.h"

#include "app/cli/debugger.h"
#include "app/cli/terminal.h"
#include "core/trace/step.h"

#include <unistd.h>

#include <iostream>

namespace pal::cli {

Status debugProgram(const Options& options) {
    if (options.subject == "-") {
        return refuse({QObject::tr("The program must be in a file, since the commands come on standard input.")});
    }
    auto job = chosenJob(options);
    if (!job) {
        return refuse(job.error());
    }
    job->trace = true;
    Sandbox sandbox;
    const Execution execution = sandbox.runAndWait(*job);
    printResult(execution, *job);
    if (!execution.trace || execution.trace->size() == 0) {
        return Failure;
    }

    Debugger debugger(sandbox, *job, execution);
    print(debugger.present());
    const char* prompt = isatty(STDIN_FILENO) != 0 ? "(palwb) " : "";
    Status status = Success;
    for (std::string typed; std::cerr << prompt, std::getline(std::cin, typed);) {
        const QString line = QString::fromStdString(typed).trimmed();
        if (line == "quit") {
            break;
        }
        const QString command = line.isEmpty() ? "step" : line.section(' ', 0, 0);
        if (const auto reply = debugger.obey(command, line.section(' ', 1).trimmed())) {
            print(*reply);
        } else {
            say(reply.error().message);
            status = Failure;
        }
    }
    return status;
}

} // namespace pal::cli
