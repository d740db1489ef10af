#include "core/worker/server.h"

#include <unistd.h>

int main(int argc, char** argv) {
    // Python is never shut down, so its objects must not be destroyed either.
    _exit(pal::worker::serve({argv + 1, argv + argc}));
}
