#pragma once

#include "core/base/message.h"
#include "core/prompt/code_lines.h"

#include <optional>

namespace pal {

/// The role that a line such as `user:` starts.
std::optional<Role> roleOfLine(const QString& line);
/// Role lines count only where there is a `user:` line, since flat prompts often end in a cue such as "Assistant:".
bool hasRoles(const QStringList& bodyLines);

enum class TemplatePart : std::uint8_t { Header, Role, Prose, Fence, Note, Python };

/// What each line of a template is. It works on a broken template too.
QList<TemplatePart> outlineTemplate(const QStringList& lines);

} // namespace pal
