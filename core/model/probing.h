#pragma once

#include "core/model/open_model.h"
#include "core/model/providers.h"

namespace pal {

/// The names that the server of `PROVIDER` or `PROVIDER:NAME` gives for its models, sorted.
QCoro::Task<Result<QStringList>> listModels(ModelChoice choice, std::stop_token stop = {});

/// Asks the model for a few tokens, and says in a sentence how that went.
QCoro::Task<Result<QString>> testModel(ModelChoice choice, ReplyListener listener = {}, std::stop_token stop = {});

struct RunningServer {
    const Provider* provider = nullptr;
    QStringList models;
};

/// Ollama and LM Studio, if they answer at their usual addresses and those are on this computer. No key is sent.
QCoro::Task<QList<RunningServer>> findRunningServers(std::stop_token stop = {});

} // namespace pal
