#include "core/base/paths.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace pal {

QString homeFolder() {
    const QString chosen = qEnvironmentVariable("PALWB_HOME");
    if (!chosen.isEmpty()) {
        return QDir(chosen).absolutePath();
    }
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/pal-workbench";
}

QString besideProgram(const QString& name) {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + '/' + name);
}

} // namespace pal
