#pragma once

#include "core/model/refusals.h"
#include "core/model/server_link.h"

namespace pal {

class ReplyReader;

/// A model on a server, in whichever dialect the server speaks. It carries any number of requests at once.
class ServerModel final : public Model {
public:
    /// `spec` is what its price is kept under.
    ServerModel(QString name, const Server& server, QString spec = {});

    [[nodiscard]] QString name() const override { return m_name; }
    QCoro::Task<ModelResult> complete(Request request, ReplyListener listener, std::stop_token stop) override;
    [[nodiscard]] QString identity() const override;
    [[nodiscard]] QString asCurl(const Request& request) const override;
    QCoro::Task<PromptSize> measure(Request request, std::stop_token stop) override;
    QCoro::Task<> warm(Request request, std::stop_token stop) override;

private:
    /// One request, over all its tries.
    struct Errand {
        Request request;
        ReplyListener listener;
        std::stop_token stop;
        std::optional<int> seed;
        int discardedTries = 0; ///< Those that the server had begun to answer, and so may charge for.
        qsizetype discardedCharacters = 0;

        void discard(qsizetype characters) {
            discardedTries += characters > 0 ? 1 : 0;
            discardedCharacters += characters;
        }
    };

    QCoro::Task<TryResult> tryOnce(Errand& errand);
    QCoro::Task<> readReply(HttpCall& call, ReplyReader& reader, const Errand& errand);
    [[nodiscard]] std::chrono::milliseconds patienceForEnd(const ReplyReader& reader) const;
    [[nodiscard]] Reply finished(const ReplyReader& reader, const Sending& sending, const Errand& errand) const;
    [[nodiscard]] Setback setbackFrom(const ReplyReader& reader, const HttpCall& call) const;
    [[nodiscard]] std::optional<int> seedFor(const Request& request) const;

    QString m_name;
    QString m_spec;
    ServerLink m_link;
    std::unique_ptr<Dialect> m_dialect;
    Refusals m_refusals;
    Retrier m_retrier;
    int m_firstSeed;
    std::optional<bool> m_endsStreams; ///< Unknown until one has ended, or has been left open.
};

/// The least request that makes a server read this one's prompt.
Request readingOnly(Request request);

} // namespace pal
