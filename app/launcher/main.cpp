// `palwb` itself. Most of a short `exec` is spent waiting for Python to start, so that begins here, before the command
// line proper has loaded Qt and its other libraries.
#include "core/sandbox/launch.h"

#include <cstdio>
#include <string_view>

int main(int argc, char** argv) {
    if (argc > 1 && std::string_view(argv[1]) == "exec") {
        pal::launchWorkerEarly();
    }
    const std::string program = pal::siblingProgram("pal-cli");
    execv(program.c_str(), argv);
    std::perror(("palwb: Cannot start " + program).c_str());
    return 2;
}
