#pragma once

#include "core/solve/solve.h"

namespace pal {

/// All that is needed to show a solution again without its model: the replies are replayed and the programs rerun.
struct Recording {
    QString model; ///< Who really wrote the replies.
    QString templateText;
    Inputs inputs;
    QList<Reply> replies;
};

/// `source` with the replies of these attempts, which are in the order of their requests. It has none if none came
/// whole.
Recording withReplies(Recording source, const QList<Attempt>& attempts);

Result<Problem> poseProblem(const Recording& recording);

/// A model that gives the recorded replies, and says that they are recorded.
std::shared_ptr<Model> replayOf(const Recording& recording);

} // namespace pal
