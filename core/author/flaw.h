#pragma once

#include "core/base/result.h"
#include "core/prompt/line_edit.h"

#include <optional>

namespace pal {

struct Fix {
    QString title;
    LineEdit edit;
};

/// Something wrong with a template.
struct Flaw {
    enum class Severity : std::uint8_t { Error, Warning };

    Severity severity = Severity::Error;
    QString kind; ///< As spelled in JSON.
    int line = 0; ///< From 1; 0 when no line is to blame.
    QString message;
    std::optional<Fix> fix;
};

inline std::optional<Fix> fixIfPossible(const QString& title, const Result<LineEdit>& edit) {
    return edit ? std::optional(Fix{title, *edit}) : std::nullopt;
}

} // namespace pal
