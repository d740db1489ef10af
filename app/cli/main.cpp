#include "app/cli/terminal.h"
#include "core/sandbox/launch.h"

#include <QCoreApplication>

#include <iostream>

namespace {

/// Most of a short `exec` is spent waiting for Python to start, so that begins before Qt and the other libraries do.
void giveWorkerHeadStart(int argc, char** argv, char** /*environment*/) {
    if (argc > 1 && std::string_view(argv[1]) == "exec") {
        pal::launchWorkerEarly();
    }
}

[[gnu::used, gnu::section(".preinit_array")]] constexpr auto runsFirst = giveWorkerHeadStart;

} // namespace

int main(int argc, char** argv) {
    using namespace pal::cli;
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
