#pragma once

#include "core/access/access.h"
#include "core/base/result.h"

#include <QUrl>

#include <array>

// Adding to an Access what the user typed or chose.
namespace pal {

constexpr qsizetype mostOfOneKind = 100;

/// Without a name, it keeps its own. It takes the place of another of that name.
Result<> attachFile(Access& access, const QString& path, const QString& name = {});
Result<> grantPath(Access& access, const QString& path);
Result<> grantVariable(Access& access, const QString& name);
/// "example.org" means port 443, and "http://example.org" port 80.
Result<> grantHost(Access& access, const QString& host);
/// An empty path means none.
Result<> useVenv(Access& access, const QString& path);

/// As Access::hosts spells them. Empty unless it is an http or https address.
QString hostAndPort(const QUrl& url);

/// An option of both `palwb` and the window.
struct AccessOption {
    const char* name;
    const char* value;
    const char* purpose;
    Result<> (*give)(Access&, const QString&);
};
const std::array<AccessOption, 5>& accessOptions();

/// From the values of each option, by its name. PALWB_VENV stands for --venv.
Result<Access> accessFromOptions(const QMap<QString, QStringList>& values);

} // namespace pal
