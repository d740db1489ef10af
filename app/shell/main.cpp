#include "core/runner/shell/server.h"

int main(int argc, char** argv) {
    return pal::runner::serveScripts(pal::runner::attachedIn({argv + 1, argv + argc}));
}
