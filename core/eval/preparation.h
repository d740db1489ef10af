#pragma once

#include "core/eval/run.h"
#include "core/prompt/template.h"

namespace pal {

/// Settings that are known to be usable.
struct Prepared {
    RunSettings settings; ///< With the model's file named so that it is found from any folder.
    Template source;
    std::shared_ptr<Model> model;
    QList<UsedFile> files;
};

/// Parses each template, and opens each model once. It contacts nothing.
QCoro::Task<Result<QList<Prepared>>> prepare(QList<RunSettings> runs);

/// Those that are attached now.
QCoro::Task<Result<QList<UsedFile>>> attachedFiles();

/// The file that the model is read from; empty if there is none.
QString fileOf(const ModelChoice& model);

} // namespace pal
