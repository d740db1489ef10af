#include "core/access/libraries.h"

#include "core/access/file_identity.h"
#include "core/base/files.h"

#include <QDir>
#include <QHash>
#include <QRegularExpression>

#include <mutex>

namespace pal {
namespace {

/// By top-level module. A version is empty where no package owns up to the module.
using Versions = QMap<QString, QString>;

QString minorVersion(const QString& version) {
    return version.section('.', 0, 1);
}

QString textIn(const QString& path) {
    constexpr qint64 mostBytes = 4 << 20;
    return readTextFile(path, mostBytes).value_or(QString());
}

/// Both files have a module's name at the start of each line.
QStringList modulesOfPackage(const QString& metadata) {
    static const QRegularExpression start(R"(^(\w+)(?:/|\.py|\.cpython|\r?$))", QRegularExpression::MultilineOption);
    const QString topLevel = textIn(metadata + "/top_level.txt");
    QStringList modules;
    for (const auto& match : start.globalMatch(topLevel.isEmpty() ? textIn(metadata + "/RECORD") : topLevel)) {
        modules << match.captured(1);
    }
    modules.removeDuplicates();
    return modules;
}

Versions readVersions(const QString& folder) {
    static const QRegularExpression module(R"(^([A-Za-z]\w*)(\.py|\.[\w.-]*so)?$)");
    static const QRegularExpression package(R"(^([^-]+)-(\d[^-]*)(-.+)?\.(dist|egg)-info$)");
    const QStringList entries = QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
    Versions versions;
    for (const QString& entry : entries.filter(module)) {
        versions.insert(entry.section('.', 0, 0), {});
    }
    for (const QString& entry : entries.filter(package)) {
        const QRegularExpressionMatch match = package.match(entry);
        const QStringList modules = modulesOfPackage(folder + '/' + entry) << match.captured(1).toLower();
        for (const QString& name : modules) {
            if (versions.contains(name)) {
                versions[name] = match.captured(2);
            }
        }
    }
    return versions;
}

Versions versionsIn(const QString& folder) {
    static std::mutex mutex;
    static QHash<QString, std::pair<QString, Versions>> known;
    const std::scoped_lock lock(mutex);
    auto& [stamp, versions] = known[folder];
    if (const QString now = fileStamp(folder); now != std::exchange(stamp, now)) {
        versions = readVersions(folder);
    }
    return versions;
}

} // namespace

QString workerPythonVersion() {
    return PAL_PYTHON_VERSION;
}

QString packagesOf(const QString& venv) {
    return QString("%1/lib/python%2/site-packages").arg(venv, minorVersion(workerPythonVersion()));
}

Result<> checkVenv(const QString& folder) {
    static const QRegularExpression stated(R"(^version(?:_info)?\s*=\s*(\d+\.\d+))",
                                           QRegularExpression::MultilineOption);
    const QString ours = minorVersion(workerPythonVersion());
    const QString remedy = QObject::tr("Make one with “./dev venv” or “python%1 -m venv FOLDER”.").arg(ours);
    const QString settings = textIn(folder + "/pyvenv.cfg");
    if (settings.isEmpty()) {
        return failure(QObject::tr("%1 is not a virtual environment: it has no pyvenv.cfg. %2").arg(folder, remedy));
    }
    if (const QString theirs = stated.match(settings).captured(1); !theirs.isEmpty() && theirs != ours) {
        return failure(QObject::tr("%1 was made with Python %2, and programs run on Python %3. %4")
                           .arg(folder, theirs, ours, remedy));
    }
    if (!QDir(packagesOf(folder)).exists()) {
        return failure(QObject::tr("%1 has no libraries for Python %2. %3").arg(folder, ours, remedy));
    }
    return {};
}

Libraries librariesAmong(const std::vector<std::string>& modules, const QString& venv) {
    static const QStringList standard = QString(PAL_PYTHON_STANDARD_MODULES).split(':');
    QStringList folders = QString(PAL_PYTHON_SITE_FOLDERS).split(':');
    if (!venv.isEmpty()) {
        folders.prepend(packagesOf(venv));
    }
    Versions versions;
    for (auto folder = folders.crbegin(); folder != folders.crend(); ++folder) {
        versions.insert(versionsIn(*folder));
    }
    QStringList names;
    for (const std::string& module : modules) {
        names << (module == "*" ? versions.keys() : QStringList{QString::fromStdString(module)});
    }
    names.sort(Qt::CaseInsensitive);
    names.removeDuplicates();
    Libraries found;
    for (const QString& name : std::as_const(names)) {
        if (const QString top = name.section('.', 0, 0); standard.contains(top)) {
            found.standard << name;
        } else if (versions.contains(top)) {
            found.installed << (name + ' ' + versions[top]).trimmed();
        }
    }
    return found;
}

} // namespace pal
