#pragma once

#include "core/trace/trace.h"

// The root of a trace's syntax tree tells its language. Outside Python the tree holds only statements and loops.
namespace pal::trace {

constexpr const char* sqlRoot = "SQL";
constexpr const char* bashRoot = "Bash";

inline bool isSql(const Trace& trace) {
    return trace.syntax().kind == sqlRoot;
}

/// Whether there are expressions to work out, evaluate and follow.
inline bool isPython(const Trace& trace) {
    return !isSql(trace) && trace.syntax().kind != bashRoot;
}

} // namespace pal::trace
