#pragma once

#include <QString>

namespace pal {

/// A suspicion about a program that ran cleanly. No label has a part in it.
struct Hint {
    QString kind; ///< As spelled in JSON: "unused_value", "negative", ...
    int line = 0;
    QString message;

    bool operator==(const Hint&) const = default;
};

} // namespace pal
