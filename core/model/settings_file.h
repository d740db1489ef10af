#pragma once

#include "core/base/result.h"

#include <QJsonObject>

#include <functional>

namespace pal {

/// Settings about models are JSON files in the data folder, which the user may edit. Each is an object of entries.
QString settingsPath(const QString& fileName);

/// A file that does not exist is empty.
Result<QJsonObject> readSettings(const QString& fileName);

/// Replaces one entry, and removes it if `change` leaves it empty. A file that cannot be read is left alone.
Result<> changeSetting(const QString& fileName, const QString& entry,
                       const std::function<QJsonObject(QJsonObject)>& change);

} // namespace pal
