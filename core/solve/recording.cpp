#include "core/solve/recording.h"

#include "core/model/replay_model.h"

#include <QObject>

namespace pal {

Recording withReplies(Recording source, const QList<Attempt>& attempts) {
    source.replies.clear();
    qsizetype kept = 0;
    bool anyReplied = false;
    for (const Attempt& attempt : attempts) {
        const Execution& execution = attempt.execution;
        const bool stoppedEarly = execution.outcome == Outcome::Cancelled && !execution.trace;
        const bool isWhole = execution.outcome != Outcome::ModelError && !stoppedEarly;
        source.replies.append(isWhole ? attempt.reply
                                      : Reply{.failure = execution.error ? execution.error->message
                                                                         : QObject::tr("The reply never came.")});
        kept = stoppedEarly ? kept : source.replies.size();
        anyReplied = anyReplied || isWhole;
    }
    source.replies.resize(anyReplied ? kept : 0);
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
