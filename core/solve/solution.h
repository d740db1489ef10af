#pragma once

#include "core/explain/hint.h"
#include "core/model/model.h"
#include "core/sandbox/execution.h"

namespace pal {

struct Part;

/// One try: what was sent, what came back, and what its program did.
struct Attempt {
    Request request;
    Reply reply;
    QString program;
    Execution execution;
    double modelSeconds = 0;
    int number = 1; ///< Within its sample.
    QList<Hint> hints;
    QString stage;                    ///< Its name, in a chain.
    int round = 0;                    ///< In ReAct, which turn it is, from 1.
    QString response;                 ///< The answer in the template's own words, if it has any.
    std::shared_ptr<const Part> part; ///< What a turn or a stage starts from. It is not stored.
};

/// The samples that gave one answer.
struct Vote {
    QString answer;
    QList<qsizetype> attempts; ///< The last of each such sample, as indexes.
};

struct Solution {
    QString question;
    QString model;
    QList<Attempt> attempts; ///< Never empty. In the order of their requests, over all samples.
    QList<Vote> votes;       ///< With several samples: the answers, the commonest first.
    bool halted = false;     ///< The model failed in a way that every further request would.
    /// The first attempt behind the commonest answer, or one that never got its reply and could have changed the vote.
    std::optional<qsizetype> decidedBy;

    [[nodiscard]] const Attempt& deciding() const { return attempts.at(decidedBy.value_or(attempts.size() - 1)); }
    [[nodiscard]] const Execution& result() const { return deciding().execution; }
};

} // namespace pal
