#include "core/access/advice.h"

#include "core/access/libraries.h"

#include <QObject>
#include <QRegularExpression>

namespace pal {
namespace {

QString readable(const Environment& environment, const Access& access) {
    QStringList names = access.files.keys() + access.paths;
    for (const Attachment& file : environment.files) {
        names << QString::fromStdString(file.name);
    }
    names.removeDuplicates();
    return names.isEmpty() ? QString() : QObject::tr("The program may read %1. ").arg(names.join(", "));
}

QString onNetwork(const Access& access) {
    return access.hosts.isEmpty()
               ? QObject::tr("Programs have no network, unless the user grants a host for fetch(url) with --allow-host "
                             "or in Files and Grants.")
               : QObject::tr("Programs have no sockets. Call fetch(url), which reaches %1.")
                     .arg(access.hosts.join(", "));
}

QString onLibraries(const Environment& environment, const Access& access) {
    const QStringList installed = librariesAmong(usableModules(environment, access), access.venv).installed;
    return installed.isEmpty() ? QObject::tr("Only the standard library is available.")
                               : QObject::tr("Beyond the standard library, there are %1.").arg(installed.join(", "));
}

} // namespace

QString adviceOn(const QString& type, const QString& message, const Environment& environment, const Access& access) {
    static const QRegularExpression forNetwork(R"(^The module '(requests|urllib3?|https?|httpx|aiohttp|socket)\b)");
    static const QRegularExpression forSystem(R"(^The module '(os|pathlib|glob|dotenv)\b)");
    if (type == "ModuleNotFoundError" || type == "ImportError") {
        return onLibraries(environment, access);
    }
    if (type == "ModuleNotAllowed" && message.contains(forNetwork)) {
        return onNetwork(access);
    }
    if (type == "ModuleNotAllowed" && message.contains(forSystem)) {
        return QObject::tr("The user can grant a path with --allow-read and a variable with --allow-env, or in Files "
                           "and Grants.");
    }
    // Landlock refuses with EACCES, and the system call filter with EPERM.
    if (type == "FileNotFoundError" || (type == "PermissionError" && message.startsWith("[Errno 13]"))) {
        return readable(environment, access) +
               QObject::tr("The user can add a file with --attach or --allow-read, or in Files and Grants.");
    }
    if (type == "PermissionError" && message.startsWith("[Errno 1]")) {
        return QObject::tr("Programs cannot change files or start processes. %1").arg(onNetwork(access));
    }
    return {};
}

} // namespace pal
