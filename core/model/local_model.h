#pragma once

#include "core/base/result.h"
#include "core/model/model.h"

#include <memory>

namespace pal {

class EngineProcess;

/// A GGUF file on this computer. Its engine starts with the first request, and again if it has ended.
class LocalModel final : public Model {
public:
    explicit LocalModel(const QString& file);

    [[nodiscard]] QString name() const override;
    QCoro::Task<ModelResult> complete(Request request, ReplyListener listener, std::stop_token stop) override;

private:
    Result<std::shared_ptr<EngineProcess>> livingEngine();

    QString m_file;
    std::shared_ptr<EngineProcess> m_engine; ///< Shared with the requests under way, which may outlast a restart.
};

Result<> checkModelFile(const QString& path);

} // namespace pal
