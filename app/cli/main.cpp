#include "app/cli/terminal.h"
#include "core/sandbox/launch.h"

#include <QCoreApplication>

#include <iostream>

int main(int argc, char** argv) {
    using namespace pal::cli;
    pal::adoptEarlyWorker();
    // Qt would otherwise warn about a plain C locale, and take some of our arguments as its own.
    qputenv("LC_ALL", "C.UTF-8");
    int onlyName = 1;
    const QCoreApplication application(onlyName, argv);
    std::ios::sync_with_stdio(false);

    const auto parsed = parseArguments(argc, argv);
    const auto* options = std::get_if<Options>(&parsed);
    const Status status = options != nullptr ? options->command(*options) : std::get<Status>(parsed);
    if (!std::cout.flush()) {
        return refuse({QObject::tr("Cannot write the result: %1.").arg(qt_error_string(errno))});
    }
    return status;
}
