#include "core/access/giving.h"

#include "core/access/columns.h"
#include "core/access/libraries.h"
#include "core/base/file_name.h"
#include "core/base/paths.h"
#include "core/model/providers.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

#include <filesystem>

namespace pal {
namespace {

/// Also of what does not exist yet.
QString realPathOf(const QString& path) {
    std::error_code error;
    const auto real = std::filesystem::weakly_canonical(QFile::encodeName(path).toStdString(), error);
    return QDir::cleanPath(error ? path : QFile::decodeName(real.c_str()));
}

bool isWithin(const QString& path, const QString& folder) {
    return (path + '/').startsWith(folder.endsWith('/') ? folder : folder + '/');
}

/// The kernel can open a folder only whole, so a grant may neither hold one of these nor lie in it.
Result<> checkHoldsNoSecrets(const QString& real) {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    const QString keychain = QObject::tr("the keychain");
    const QString system = QObject::tr("the system's view of processes and devices");
    const QList<std::pair<QString, QString>> guarded{{homeFolder(), QObject::tr("the workbench's own data")},
                                                     {data + "/keyrings", keychain},
                                                     {data + "/kwalletd", keychain},
                                                     {"/proc", system},
                                                     {"/sys", system},
                                                     {"/dev", system}};
    for (const auto& [place, what] : guarded) {
        if (const QString folder = realPathOf(place); isWithin(folder, real) || isWithin(real, folder)) {
            return failure(QObject::tr("%1 cannot be given to programs, since they could then read %2 (%3). Choose a "
                                       "file or folder apart from that.")
                               .arg(real, what, folder));
        }
    }
    return {};
}

Result<QString> readablePath(const QString& typed) {
    const QFileInfo place(typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed);
    if (!place.exists()) {
        return failure(QObject::tr("There is no file or folder “%1”.").arg(typed));
    }
    if (!place.isReadable() || (!place.isFile() && !place.isDir())) {
        return failure(QObject::tr("%1 is not a file or folder that you can read.").arg(typed));
    }
    const QString real = place.canonicalFilePath();
    return checkHoldsNoSecrets(real).map([&] { return real; });
}

Result<> addTo(QStringList& granted, const QString& one) {
    if (!granted.contains(one)) {
        if (granted.size() >= mostOfOneKind) {
            return failure(QObject::tr("At most %1 of each kind can be granted.").arg(mostOfOneKind));
        }
        granted << one;
    }
    return {};
}

/// The variable that holds a key which this one would give away, by being it or by repeating it.
QString keyExposedBy(const QString& name) {
    constexpr qsizetype shortestKey = 8; // Local servers are given such keys as "x", which any text may hold.
    QStringList holders{"HF_TOKEN"};
    for (const Provider& provider : providers()) {
        holders << provider.keyVariable;
    }
    for (const QString& holder : std::as_const(holders)) {
        const QByteArray key = qgetenv(qPrintable(holder)).trimmed();
        if (holder == name || (key.size() >= shortestKey && qgetenv(qPrintable(name)).contains(key))) {
            return holder;
        }
    }
    return {};
}

Result<> attachAsTyped(Access& access, const QString& text) {
    const QString name = text.section('=', 0, 0);
    const bool isNamed = text.contains('=') && !name.contains('/') && !QFileInfo::exists(text);
    const qsizetype before = access.files.size();
    return attachFile(access, isNamed ? text.section('=', 1) : text, isNamed ? name : QString()).and_then([&] {
        return access.files.size() > before
                   ? Result<>()
                   : failure(QObject::tr("Two files have the name of “%1”. Give one another, as NAME=PATH.").arg(text));
    });
}

} // namespace

Result<> attachFile(Access& access, const QString& path, const QString& name) {
    return readablePath(path).and_then([&](const QString& real) -> Result<> {
        const QString known = name.isEmpty() ? QFileInfo(path).fileName() : name;
        if (QFileInfo(real).isDir()) {
            return failure(QObject::tr("%1 is a folder. Attach its files, or grant it with --allow-read.").arg(path));
        }
        if (!isPlainFileName(known)) {
            return failure(QObject::tr("“%1” cannot be a file's name. Give one such as data.csv.").arg(known));
        }
        if (const Result<> whole = checkDatabaseIsWhole(real); !whole) {
            return whole;
        }
        if (access.files.size() >= mostOfOneKind && !access.files.contains(known)) {
            return failure(QObject::tr("At most %1 files can be attached.").arg(mostOfOneKind));
        }
        access.files.insert(known, real);
        return {};
    });
}

Result<> grantPath(Access& access, const QString& path) {
    return readablePath(path).and_then([&](const QString& real) { return addTo(access.paths, real); });
}

Result<> grantVariable(Access& access, const QString& name) {
    static const QRegularExpression wellFormed(R"(\A[A-Za-z_]\w*\z)");
    if (!wellFormed.match(name).hasMatch()) {
        // What was typed is not repeated, as it may be NAME=VALUE.
        return failure(QObject::tr("Give only a variable's name, such as REGION. Its value comes from the "
                                   "environment that the workbench was started in."));
    }
    if (const QString holder = keyExposedBy(name); !holder.isEmpty()) {
        return failure(
            holder == name
                ? QObject::tr("%1 is for a model's key, and programs never get those.").arg(name)
                : QObject::tr("%1 holds the key in %2, and programs never get a model's key.").arg(name, holder));
    }
    if (!qEnvironmentVariableIsSet(qPrintable(name))) {
        return failure(QObject::tr("%1 is not set in the environment that the workbench was started in.").arg(name));
    }
    return addTo(access.variables, name);
}

QString hostAndPort(const QUrl& url) {
    const bool isSecure = url.scheme() == "https";
    const QString host = url.host(QUrl::FullyEncoded);
    if (!url.isValid() || host.isEmpty() || (!isSecure && url.scheme() != "http")) {
        return {};
    }
    return (host.contains(':') ? '[' + host + ']' : host) + ':' + QString::number(url.port(isSecure ? 443 : 80));
}

Result<> grantHost(Access& access, const QString& host) {
    const QString typed = host.trimmed();
    const QUrl url(typed.contains("://") ? typed : "https://" + typed, QUrl::StrictMode);
    const QString granted = hostAndPort(url);
    if (granted.isEmpty() || granted.contains('*') || url.port() == 0 || !url.userInfo().isEmpty()) {
        return failure(QObject::tr("Give one host, such as api.example.org, localhost:8000 or http://example.org, "
                                   "with no wildcard, user or password."));
    }
    if (url.path().size() > 1 || url.hasQuery() || url.hasFragment()) {
        return failure(QObject::tr("A grant is for a whole host, not for a page of it. Give %1.").arg(granted));
    }
    return addTo(access.hosts, granted);
}

Result<> useVenv(Access& access, const QString& path) {
    if (path.isEmpty()) {
        access.venv.clear();
        return {};
    }
    return readablePath(path).and_then([&](const QString& real) {
        return checkVenv(real).and_then([&] { return checkHoldsNoSecrets(realPathOf(packagesOf(real))); }).map([&] {
            access.venv = real;
        });
    });
}

const std::array<AccessOption, 5>& accessOptions() {
    static const std::array<AccessOption, 5> options{{
        {"attach", "[NAME=]PATH", "A file that programs find in their folder, read-only", attachAsTyped},
        {"allow-read", "PATH", "Let programs read this file or folder", grantPath},
        {"allow-env", "NAME", "Let programs see this environment variable", grantVariable},
        {"allow-host", "HOST[:PORT]", "Let programs fetch(url) from this host (default port: 443)", grantHost},
        {"venv", "FOLDER", "Take libraries from this virtual environment first (default: $PALWB_VENV)", useVenv},
    }};
    return options;
}

Result<Access> accessFromOptions(const QMap<QString, QStringList>& values) {
    Access access;
    for (const AccessOption& option : accessOptions()) {
        for (const QString& value : values.value(option.name)) {
            if (const Result<> given = option.give(access, value); !given) {
                return failure(QString("--%1: %2").arg(option.name, given.error().message));
            }
        }
    }
    if (values.value("venv").isEmpty()) {
        if (const Result<> used = useVenv(access, qEnvironmentVariable("PALWB_VENV")); !used) {
            return failure("PALWB_VENV: " + used.error().message);
        }
    }
    return access;
}

} // namespace pal
