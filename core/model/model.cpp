#include "core/model/model.h"

namespace pal {

QCoro::Task<PromptSize> Model::measure(Request request, std::stop_token /*stop*/) {
    co_return estimateSize(request);
}

QCoro::Task<> Model::warm(Request /*request*/, std::stop_token /*stop*/) {
    co_return;
}

PromptSize estimateSize(const Request& request) {
    constexpr double bytesPerToken = 3.2;
    constexpr int tokensPerMessage = 5;
    double tokens = 0;
    for (const Message& message : request.messages) {
        tokens += static_cast<double>(message.text.toUtf8().size()) / bytesPerToken + tokensPerMessage;
    }
    return {static_cast<int>(tokens)};
}

} // namespace pal
