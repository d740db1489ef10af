#include "core/solve/recording.h"

#include "core/model/replay_model.h"

namespace pal {

std::shared_ptr<Model> replayOf(const Recording& recording) {
    const QHash<QString, QList<Reply>> replies{{recording.inputs.value("question"), recording.replies}};
    return std::make_shared<ReplayModel>(recording.model, replies);
}

} // namespace pal
