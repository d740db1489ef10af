#pragma once

#include "core/solve/recording.h"

#include <QJsonArray>
#include <QJsonObject>

// How the workspace and the history store what was asked and replied.
namespace pal {

QJsonObject toJson(const Inputs& inputs);
Inputs inputsFrom(const QJsonObject& object);

QJsonArray toJson(const QList<Reply>& replies);
QList<Reply> repliesFrom(const QJsonArray& array);

} // namespace pal
