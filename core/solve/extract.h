#pragma once

#include "core/solve/lead_in.h"

namespace pal {

struct ExtractedProgram {
    QString text;       ///< Empty when the reply holds no code.
    bool ended = false; ///< A closing fence shows that it is whole, even if the reply was cut later.
};

/// Finds the program in a reply, or in as much of one as has arrived.
ExtractedProgram extractProgram(const QString& reply, const LeadIn& leadIn = {});

} // namespace pal
