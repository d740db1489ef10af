// Started by the first window or command that needs a local model, and shared by all that follow.
#include "core/model/engine/engine_keeper.h"

#include <QCoreApplication>

#include <unistd.h>

int main(int argc, char** argv) {
    // A lock or pipe that our starter held must not stay open for as long as we live.
    closefrom(STDERR_FILENO + 1);
    const QCoreApplication application(argc, argv);
    bool isSet = false;
    const int seconds = qEnvironmentVariableIntValue("PALWB_ENGINE_IDLE", &isSet);
    pal::EngineKeeper keeper(isSet && seconds >= 0 ? std::chrono::seconds(seconds) : std::chrono::minutes(5));
    return keeper.listen() ? QCoreApplication::exec() : 1;
}
