#pragma once

#include "core/access/access.h"
#include "core/base/result.h"

// What programs can import, found from the folders that the worker searches. No Python runs for it.
namespace pal {

/// Such as "3.11.2".
QString workerPythonVersion();

/// Fails unless the folder is a virtual environment whose libraries the worker's Python can load.
Result<> checkVenv(const QString& folder);
/// Its site-packages.
QString packagesOf(const QString& venv);

struct Libraries {
    QStringList standard;
    QStringList installed; ///< Such as "numpy 1.24.2".
};
/// Those of the modules that exist. With "*" among them, that is every one that is installed.
Libraries librariesAmong(const std::vector<std::string>& modules, const QString& venv);

} // namespace pal
