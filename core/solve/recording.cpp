#include "core/solve/recording.h"

#include "core/model/replay_model.h"
#include "core/prompt/header_edit.h"

namespace pal {

Recording withReplies(Recording source, const QList<Attempt>& attempts) {
    source.replies.clear();
    int samples = 0;
    int replied = 0;
    for (const Attempt& attempt : attempts) {
        const Execution& execution = attempt.execution;
        const bool stoppedEarly = execution.outcome == Outcome::Cancelled && !execution.trace;
        const bool isWhole = execution.outcome != Outcome::ModelError && !stoppedEarly;
        if (attempt.number == 1) {
            ++samples;
            replied += isWhole ? 1 : 0;
        } else if (!isWhole) {
            break; // Later repairs would be replayed to the wrong sample.
        }
        if (isWhole) {
            source.replies.append(attempt.reply);
        }
    }
    if (replied > 0 && replied < samples) {
        source.templateText =
            withSetting(source.templateText, "samples", QString::number(replied)).value_or(source.templateText);
    }
    return source;
}

Result<Problem> poseProblem(const Recording& recording) {
    return parseTemplate(recording.templateText).and_then([&](const Template& source) {
        return poseProblem(source, recording.inputs);
    });
}

std::shared_ptr<Model> replayOf(const Recording& recording) {
    const QHash<QString, QList<Reply>> replies{{recording.inputs.value("question").trimmed(), recording.replies}};
    return std::make_shared<ReplayModel>(recording.model, replies);
}

} // namespace pal
