#include "core/solve/recording.h"

#include "core/model/replay_model.h"

namespace pal {

void Recording::add(const Attempt& attempt) {
    const Execution& execution = attempt.execution;
    const bool stoppedEarly = execution.outcome == Outcome::Cancelled && !execution.trace;
    if (execution.outcome != Outcome::ModelError && !stoppedEarly && replies.size() == attempt.request.turn) {
        replies.append(attempt.reply);
    }
}

std::shared_ptr<Model> replayOf(const Recording& recording) {
    const QHash<QString, QList<Reply>> replies{{recording.inputs.value("question"), recording.replies}};
    return std::make_shared<ReplayModel>(recording.model, replies);
}

} // namespace pal
