#pragma once

#include "core/author/variant.h"
#include "core/eval/run.h"

#include <QCoroTask>

namespace pal {

struct VariedRun {
    RunSettings settings;
    QStringList notes; ///< As Variant::notes.
};

/// The settings with their template changed, and named for the change.
QCoro::Task<Result<VariedRun>> variedRun(RunSettings settings, QList<Alteration> alterations,
                                         std::stop_token stop = {});

} // namespace pal
