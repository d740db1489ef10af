#pragma once

#include "core/solve/solve.h"

namespace pal {

/// All that is needed to show a solution again without its model: the replies are replayed and the programs rerun.
struct Recording {
    QString model; ///< Who really wrote the replies.
    QString templateText;
    Inputs inputs;
    QList<Reply> replies;

    /// Keeps the attempt's reply, if that came whole and is not here yet.
    void add(const Attempt& attempt);
};

/// A model that gives the recorded replies, and says that they are recorded.
std::shared_ptr<Model> replayOf(const Recording& recording);

} // namespace pal
