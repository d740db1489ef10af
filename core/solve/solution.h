#pragma once

#include "core/model/model.h"
#include "core/sandbox/execution.h"

namespace pal {

/// One try: what was sent, what came back, and what its program did.
struct Attempt {
    Request request;
    Reply reply;
    QString program;
    Execution execution;
    double modelSeconds = 0;
};

struct Solution {
    QString question;
    QString model;
    QList<Attempt> attempts; ///< Never empty. The last one decides.

    [[nodiscard]] const Execution& result() const { return attempts.last().execution; }
};

} // namespace pal
