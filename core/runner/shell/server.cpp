#include "core/runner/shell/server.h"

#include "core/runner/serving.h"
#include "core/runner/shell/driver.h"
#include "core/runner/shell/process_tree.h"
#include "core/runner/shell/script_run.h"
#include "core/worker/confine/confinement.h"

#include <sys/prctl.h>

namespace pal::runner {
namespace {

std::string prepare() {
    const ProcessTree trial(
        [places = worker::Places{.runnable = toolPaths()}] { worker::confineShell(places, {}, maxDiskBytes); });
    removeAbandonedScratch();
    return "seccomp allow-list, Landlock, ptrace, no capabilities";
}

} // namespace

int serveScripts(const std::vector<Attached>& files) {
    return serve({.prepare = prepare,
                  .enterChild = [] { prctl(PR_SET_PDEATHSIG, SIGTERM, 0, 0, 0); },
                  .run = [&](const Job& job, const worker::Board& board) { return runScript(job, board, files); },
                  .endSignal = SIGTERM});
}

} // namespace pal::runner
