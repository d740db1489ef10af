#pragma once

#include "core/html/page.h"
#include "core/solve/solution.h"
#include "core/teach/handout/record.h"

namespace pal::handout {

struct Remark {
    int line = 0; ///< 0 for one about the whole program.
    const char* style = "";
    QString text;
};

/// The code with the remarks on their lines. For a traced run, also the controls that step through it, and a table of
/// its steps for paper.
void writeProgram(Page& page, const Attempt& attempt, Language language, const QList<Remark>& remarks, Start start);

} // namespace pal::handout
