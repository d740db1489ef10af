#pragma once

#include "core/protocol/job.h"

#include <QMap>
#include <QStringList>

#include <stop_token>

namespace pal {

/// What the user has given to programs. It comes from their options or the window, and is read from no file.
/// giving.h checks each part as it is added.
struct Access {
    QMap<QString, QString> files; ///< Real paths, by the names that programs use.
    QStringList paths;            ///< Real paths of files and folders that may be read.
    QStringList variables;        ///< Names only.
    QStringList hosts;            ///< Each is "host:port".
    QString venv;

    /// Whether programs can reach more than the attached files and libraries.
    [[nodiscard]] bool hasGrants() const { return !paths.isEmpty() || !variables.isEmpty() || !hosts.isEmpty(); }
    bool operator==(const Access&) const = default;
};

struct AccessInForce {
    Access access;
    int revision = 0;
    std::stop_token changed; ///< Stopped once another has taken its place.
};

/// The one value for all of this process's sandboxes. Any thread may read it.
AccessInForce accessInForce();
/// Programs that are running start again under it.
void setAccess(const Access& access);

/// Such as "read /srv/data; use $REGION; fetch from example.org:443". Empty without grants.
QString describeGrants(const Access& access);

/// The template's modules, and those without which a program could not use what is given.
std::vector<std::string> usableModules(const Environment& environment, const Access& access);

} // namespace pal
