#include "core/access/access.h"

#include "core/access/columns.h"

#include <QObject>

#include <algorithm>
#include <mutex>

namespace pal {
namespace {

struct Shared {
    std::mutex mutex;
    Access access;
    int revision = 0;
    std::stop_source changed;
};

Shared& shared() {
    static Shared one;
    return one;
}

} // namespace

AccessInForce accessInForce() {
    Shared& state = shared();
    const std::scoped_lock lock(state.mutex);
    return {state.access, state.revision, state.changed.get_token()};
}

void setAccess(const Access& access) {
    Shared& state = shared();
    std::unique_lock lock(state.mutex);
    if (access != state.access) {
        state.access = access;
        ++state.revision;
        const std::stop_source before = std::exchange(state.changed, {});
        lock.unlock();
        before.request_stop();
    }
}

QString describeGrants(const Access& access) {
    QStringList parts;
    if (!access.paths.isEmpty()) {
        parts << QObject::tr("read %1").arg(access.paths.join(", "));
    }
    if (!access.variables.isEmpty()) {
        parts << QObject::tr("use $%1").arg(access.variables.join(", $"));
    }
    if (!access.hosts.isEmpty()) {
        parts << QObject::tr("fetch from %1").arg(access.hosts.join(", "));
    }
    return parts.join("; ");
}

std::vector<std::string> usableModules(const Environment& environment, const Access& access) {
    std::vector<std::string> modules = environment.modules;
    const auto addIf = [&](bool isNeeded, const char* module) {
        if (isNeeded && std::ranges::find(modules, module) == modules.end()) {
            modules.emplace_back(module);
        }
    };
    addIf(!access.variables.isEmpty() || !access.paths.isEmpty(), "os");
    addIf(!access.paths.isEmpty(), "pathlib");
    addIf(!access.paths.isEmpty(), "glob");
    addIf(std::ranges::any_of(access.files, isDatabase), "sqlite3");
    return modules;
}

} // namespace pal
