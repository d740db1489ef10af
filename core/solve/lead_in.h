#pragma once

#include "core/prompt/template.h"

namespace pal {

/// What a template has already written of the reply, for the model to go on from.
struct LeadIn {
    QString code;           ///< Such as `import datetime` or `def solution():`.
    bool openFence = false; ///< The reply starts inside a fence.
    Language language = Language::Python;
};

LeadIn leadInOf(const Template& source, const Inputs& inputs);

/// Starts a program with the lead-in's code, less what the program repeats.
QString withLeadIn(const QString& leadIn, const QString& program);

} // namespace pal
