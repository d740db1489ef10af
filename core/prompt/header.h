#pragma once

#include "core/prompt/template.h"

namespace YAML {
class Node;
}

namespace pal {

constexpr int maxTurnLimit = 50;

/// How many lines the header takes, with both of its `---` lines. 0 without one; all of them if it is never closed.
qsizetype headerLength(const QStringList& lines);

/// Whether the header sets this method. It works on a broken header too.
bool namesMethod(const QStringList& lines, Method method);

/// Null without a header.
Result<YAML::Node> loadHeader(const QStringList& lines);
/// A key in its usual spelling.
QString settingName(const YAML::Node& key);

/// Applies the header's settings, and returns its length.
Result<qsizetype> readHeader(const QStringList& lines, Template& target);

} // namespace pal
