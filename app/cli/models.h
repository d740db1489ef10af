#pragma once

#include "app/cli/options.h"
#include "core/model/model_download.h"

namespace pal::cli {

/// What `palwb models` takes beyond the shared options.
struct ModelsOptions {
    std::vector<double> price;
    bool remove = false;
    std::string proxy;
};

Status listModels(const Options& options);
Status testModel(const Options& options);
Status downloadModel(const Options& options);
Status deleteModel(const Options& options);
Status changeKey(const Options& options, const ModelsOptions& own);
Status changePrice(const Options& options, const ModelsOptions& own);
Status changeServer(const Options& options, const ModelsOptions& own);
Status stopModels(const Options& options);

/// Downloads a model, and tells the user how that is going.
Result<> fetchModel(const HubModel& model);

} // namespace pal::cli
