#include "core/runner/sql/server.h"

int main(int argc, char** argv) {
    return pal::runner::serveQueries(pal::runner::attachedIn({argv + 1, argv + argc}));
}
