#pragma once

#include "core/prompt/template.h"
#include "core/solve/solution.h"

namespace pal {

/// One of several ways to answer the same question.
struct Rival {
    Method method = Method::Pal;
    QString templateName;
    Attempt deciding;
};

/// Which answers agree, and where a traced program first parts from a chain of thought that differs from it.
/// It reads the traces, so call it off the window's thread.
QString describeAgreement(const QList<Rival>& rivals);

} // namespace pal
