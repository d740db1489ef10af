#pragma once

#include "core/access/file_identity.h"
#include "core/eval/score.h"
#include "core/model/open_model.h"

#include <QDateTime>

namespace pal {

/// Counts from 1, and is never used twice.
using RunId = qint64;

/// Every `count`th row, starting with row `index`.
struct Shard {
    int index = 1;
    int count = 1;

    bool operator==(const Shard&) const = default;
};

/// With the rows, all that is needed to repeat a run.
struct RunSettings {
    QString templateName; ///< Runs under one name are versions of one template.
    QString templateText;
    ModelChoice model;     ///< With no spec in a run merged from files, which must not say where requests and keys go.
    QString check;         ///< The user's Python check, or empty to compare with the label.
    bool askAgain = false; ///< Replies cached before the run began are not used.
    Shard shard;
};

enum class RunState : std::uint8_t {
    Running, ///< Here or in another process.
    Paused,
    Cancelled,
    Halted,      ///< It could not go on, as when credit ran out.
    Interrupted, ///< Its process died.
    Finished,    ///< Every row was asked, though some may have met a fault.
};

struct Run {
    RunId id = 0;
    QString name; ///< The user's; often empty.
    QDateTime created;
    QString datasetName;
    qint64 dataset = 0; ///< The same for runs over the same rows.
    RunSettings settings;
    int templateVersion = 1; ///< Counts the different texts that were run under its name.
    QString modelName;
    RunId rerunOf = 0; ///< The run whose failures alone it holds.
    RunState state = RunState::Interrupted;
    QString haltedBy;
    double seconds = 0; ///< By the clock, while it was running.
    Score score;
    QList<UsedFile> files; ///< Those that were attached.

    /// Whether it holds only some of the data set's rows.
    [[nodiscard]] bool isPart() const { return rerunOf != 0 || settings.shard.count > 1; }
    [[nodiscard]] bool canResume() const {
        return state != RunState::Running && score.left() > 0 && !settings.model.spec.isEmpty();
    }
};

} // namespace pal
