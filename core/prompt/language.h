#pragma once

#include "core/base/result.h"
#include "core/protocol/job.h"

#include <QStringList>

#include <array>

namespace pal {

struct Template;

/// As a header and a fence spell them, in the order of Language.
inline constexpr std::array languageNames{"python", "sql", "bash"};

/// "Python", "SQL" or "Bash".
QString languageTitle(Language language);
/// "Python program", "SQL query" or "bash script". It is not translated, since models read it too.
QString programNoun(Language language);
/// In a labelled fence that is longer than any run of backticks in the program.
QString inFence(const QString& program, Language language);

/// Fails if a template for another language has a setting that only Python can follow.
Result<> checkLanguage(const Template& source, const QStringList& lines);

} // namespace pal
