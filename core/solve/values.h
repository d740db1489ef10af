#pragma once

#include "core/prompt/chain.h"
#include "core/sandbox/execution.h"

// What one stage of a chain passes to others.
namespace pal {

struct Value {
    QString text;                     ///< For its placeholder.
    QString python;                   ///< An expression that makes it.
    std::optional<std::string> table; ///< As CSV.
};

using Values = QMap<QString, Value>;

/// Under the stage's name and those of its outputs. The execution has an answer.
Values valuesOf(const Stage& stage, const Execution& execution);

/// The stage's template with the values that it takes as variables, and the tables among them as files too.
Template withValues(const Stage& stage, const Values& values);

} // namespace pal
