#pragma once

#include "core/model/model.h"

#include <QJsonObject>

// A reply as the stores keep it.
namespace pal {

QJsonObject replyToJson(const Reply& reply);
Reply replyFromJson(const QJsonObject& json);

} // namespace pal
