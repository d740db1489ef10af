#include "core/sandbox/policy.h"

#include "core/access/file_identity.h"
#include "core/access/libraries.h"
#include "core/protocol/artifacts.h"
#include "core/sandbox/sql_and_bash.h"

#include <QFile>
#include <QFileInfo>

#include <numeric>

namespace pal {
namespace {

/// Forking a parent that has loaded these is several times slower, so each set has parents of its own.
/// A wrong guess costs only time.
std::vector<std::string> heavyLibraries(const Job& job) {
    std::vector<std::string> libraries;
    const std::string code = std::accumulate(job.earlier.begin(), job.earlier.end(),
                                             job.environment.preload + job.environment.tools + job.program);
    for (const std::string name : {"jsonschema", "numpy", "pandas", "sympy", "matplotlib"}) {
        if (name == "matplotlib" ? drawsFigures(code) : code.find(name) != std::string::npos) {
            libraries.push_back(name);
        }
    }
    return libraries;
}

std::string native(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

} // namespace

bool isStillItself(const QString& path) {
    return QFileInfo(path).canonicalFilePath() == path;
}

Policy policyFor(const Job& job, const Access& access) {
    if (job.environment.language != Language::Python) {
        return policyOutsidePython(job.environment, access);
    }
    Policy policy{.libraries = heavyLibraries(job), .fetches = !access.hosts.isEmpty()};
    for (const QString& path : access.files) {
        if (isStillItself(path) && QFileInfo(path).isFile()) {
            policy.readable.push_back(native(path));
        }
    }
    for (const QString& path : access.paths) {
        if (isStillItself(path)) {
            policy.readable.push_back(native(path));
        }
    }
    for (const QString& name : access.variables) {
        policy.variables.push_back(name.toStdString() + '=' + qgetenv(qPrintable(name)).toStdString());
    }
    if (!access.venv.isEmpty()) {
        policy.packages = native(packagesOf(access.venv));
    }
    return policy;
}

Policy workingIn(Policy policy, const QString& folder) {
    policy.folder = native(folder);
    policy.readable.push_back(policy.folder);
    return policy;
}

QString basisOf(const AccessInForce& given) {
    QString basis = QString::number(given.revision);
    // A parent for SQL holds what the files held when it started.
    for (const QString& path : given.access.files) {
        basis += ' ' + fileStamp(path);
    }
    for (const QString& path : given.access.paths) {
        basis += ' ' + inodeOf(path);
    }
    return given.access.venv.isEmpty() ? basis : basis + ' ' + fileStamp(packagesOf(given.access.venv));
}

} // namespace pal
