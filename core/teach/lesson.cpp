#include "core/teach/lesson.h"

#include <QObject>

namespace pal {

QString Exhibit::credit() const {
    return recording.model.isEmpty() ? QObject::tr("An illustration, which no model wrote")
                                     : QObject::tr("Recorded from %1").arg(recording.model);
}

QString methodTitle(Method method) {
    switch (method) {
    case Method::Direct:
        return QObject::tr("Direct answer");
    case Method::ChainOfThought:
        return QObject::tr("Chain of thought");
    default:
        return QObject::tr("PAL");
    }
}

} // namespace pal
