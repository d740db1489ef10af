#include "core/eval/watch.h"

#include <QCoreApplication>

namespace pal {

Result<> Watch::reach(int done, int total) const {
    if (stop.stop_requested()) {
        return failure(QObject::tr("Stopped, with nothing changed."));
    }
    if (constexpr int rowsPerReport = 200; onProgress && done % rowsPerReport == 0) {
        QMetaObject::invokeMethod(
            QCoreApplication::instance(), [tell = onProgress, done, total] { tell(done, total); },
            Qt::QueuedConnection);
    }
    return {};
}

} // namespace pal
