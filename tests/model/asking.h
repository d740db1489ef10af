#pragma once

#include "core/model/model.h"
#include "core/model/providers.h"

namespace pal::test {

/// So that tests see neither the user's keys nor their servers.
inline void forgetProviderVariables() {
    for (const Provider& provider : providers()) {
        qunsetenv(qPrintable(provider.keyVariable));
        qunsetenv(qPrintable(provider.addressVariable));
    }
}

inline Request requestFor(const QString& question, const QStringList& stops = {}) {
    return {.messages = {{Role::User, question}}, .sampling = {.stops = stops}, .question = question};
}

/// A request under way, with all that its listener has heard.
struct Asking {
    explicit Asking(Model& model, const Request& request = requestFor("How many?")) {
        const ReplyListener listener{[this](const QString& text) { texts << text; },
                                     [this](const QString& status) { statuses << status; }};
        task = model.complete(request, listener, stop.get_token());
    }
    Q_DISABLE_COPY_MOVE(Asking)
    ~Asking() = default;

    ModelResult result() { return QCoro::waitFor(task); }

    QStringList texts;
    QStringList statuses;
    std::stop_source stop;
    QCoro::Task<ModelResult> task;
};

/// The reply's text, or else its error, so that a comparison that fails shows why.
inline QString textOf(const ModelResult& result) {
    return result ? result->text : "error: " + result.error().message;
}

template <typename Expected>
QString errorOf(const Expected& result) {
    return result ? "no error" : result.error().message;
}

} // namespace pal::test
