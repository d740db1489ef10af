#pragma once

#include "core/model/engine/engine_client.h"
#include "core/model/turnstile.h"

namespace pal {

/// A GGUF file on this computer, run by the engine that all windows and commands of one data folder share.
class LocalModel final : public Model {
public:
    /// `spec` is what its price is kept under.
    explicit LocalModel(const QString& file, QString spec = {});

    [[nodiscard]] QString name() const override;
    QCoro::Task<ModelResult> complete(Request request, ReplyListener listener, std::stop_token stop) override;
    [[nodiscard]] QString identity() const override;
    [[nodiscard]] QString asCurl(const Request& request) const override;
    QCoro::Task<PromptSize> measure(Request request, std::stop_token stop) override;
    QCoro::Task<> warm(Request request, std::stop_token stop) override;

private:
    std::shared_ptr<Model> clientFor(const Server& engine);

    QString m_file;
    QString m_spec;
    /// One request runs and one stands ready. More in the engine's queue would hold up other windows and commands.
    Turnstile m_turnstile{2};
    EnginePresence m_presence;
    std::optional<QByteArray> m_presentAt; ///< Each run of the engine is known by its key.
    std::optional<QByteArray> m_engineKey;
    std::shared_ptr<Model> m_client; ///< Shared with the requests under way, which may outlast a restart.
};

Result<> checkModelFile(const QString& path);

} // namespace pal
