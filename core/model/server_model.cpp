#include "core/model/server_model.h"

#include "core/model/base_url.h"
#include "core/model/prices.h"
#include "core/model/reply_reader.h"

#include <QDeadlineTimer>
#include <QRandomGenerator>

namespace pal {
namespace {

using namespace std::chrono_literals;
using Verdict = ReplyReader::Verdict;

int freshSeed() {
    return QRandomGenerator::global()->bounded(1, 1 << 30);
}

TryResult halted(const Error& error) {
    return TryResult(tl::unexpect, Setback{.cause = error.message, .halts = true});
}

} // namespace

ServerModel::ServerModel(QString name, const Server& server, QString spec)
    : m_name(std::move(name)), m_spec(std::move(spec)), m_link(server), m_dialect(dialectFor(server, m_name)),
      m_retrier(server.origin(), server.firstRetryWait), m_firstSeed(freshSeed()) {}

QCoro::Task<ModelResult> ServerModel::complete(Request request, ReplyListener listener, std::stop_token stop) {
    // With the same seeds each time, asking again would bring the same samples.
    if (request.sample == 0 && request.turn == 0) {
        m_firstSeed = freshSeed();
    }
    Errand errand{request, listener, stop, seedFor(request)};
    auto trying = m_retrier.run([this, &errand] { return tryOnce(errand); }, listener, stop);
    co_return co_await trying;
}

std::optional<int> ServerModel::seedFor(const Request& request) const {
    return request.sampling.temperature > 0 ? std::optional(m_firstSeed + request.sample) : std::nullopt;
}

QCoro::Task<TryResult> ServerModel::tryOnce(Errand& errand) {
    const Server& server = m_link.server();
    const Result<> prepared = co_await m_dialect->prepare(m_link, errand.request, errand.stop);
    if (!prepared) {
        co_return halted(prepared.error());
    }
    // Each further round leaves something more out, so this ends.
    for (;;) {
        const Sending sending = m_refusals.write(*m_dialect, errand.request, errand.seed);
        const QUrl url = server.urlOf(sending.route);
        const auto sent = co_await m_link.send(url, sending.body, server.silenceLimit, errand.stop);
        if (!sent) {
            co_return halted(sent.error());
        }
        HttpCall& call = **sent;
        ReplyReader reader(*m_dialect, errand.request.sampling, server.provider->api == Provider::Api::Ollama);
        std::optional<ServerError> error;
        if (call.status() >= 300) {
            error = co_await ServerLink::readError(call);
        } else {
            co_await readReply(call, reader, errand);
            error = reader.verdict() == Verdict::Failed ? std::optional(reader.error()) : std::nullopt;
        }

        const bool isFinished = reader.verdict() == Verdict::Finished;
        if (isFinished && reader.text().inReasoning() && !reader.reply().truncated) {
            m_refusals.keepStops();
        } else if (isFinished) {
            co_return TryResult(finished(reader, sending, errand));
        } else if (const auto refused = error ? m_refusals.learnFrom(*error, sending.body) : std::nullopt) {
            errand.listener.onStatus(
                QObject::tr("%1 does not accept “%2”. Asking again without it.").arg(m_name, *refused));
        } else {
            errand.discard(reader.text().size());
            co_return TryResult(tl::unexpect, error ? m_link.setbackFrom(*error, call) : setbackFrom(reader, call));
        }

        if (m_refusals.write(*m_dialect, errand.request, errand.seed).body == sending.body) {
            co_return isFinished ? TryResult(finished(reader, sending, errand))
                                 : TryResult(tl::unexpect, m_link.setbackFrom(*error, call));
        }
        errand.discard(reader.text().size());
    }
}

QCoro::Task<> ServerModel::readReply(HttpCall& call, ReplyReader& reader, const Errand& errand) {
    constexpr qsizetype charactersPerMillisecond = 2000;
    const QDeadlineTimer deadline(m_link.server().replyLimit);
    qsizetype shown = -1;
    do {
        const bool hasText = reader.verdict() == Verdict::Finished;
        const std::chrono::milliseconds silenceLimit = hasText ? patienceForEnd(reader) : m_link.server().silenceLimit;
        const QByteArray piece = co_await call.read(silenceLimit);
        reader.feed(piece);
        if (std::exchange(shown, reader.text().size()) != reader.text().size()) {
            errand.listener.onText(reader.text().settled());
        }
        // The listener gets the whole text each time, so the longer it is, the more we let gather.
        if (const std::chrono::milliseconds gather(shown / charactersPerMillisecond); gather > 0ms) {
            co_await pauseFor(gather, errand.stop);
        }
    } while (call.isRunning() && reader.wantsMore() && !deadline.hasExpired());
    if (call.isRunning() && reader.wantsMore()) {
        reader.giveUp();
    }
    reader.finish();
    if (reader.sawEnd()) {
        call.keepConnection();
        m_endsStreams = true;
    } else if (reader.verdict() == Verdict::Finished && call.state() == HttpCall::State::Silent) {
        m_endsStreams = m_endsStreams.value_or(false);
    }
}

/// The token counts follow the text, and a busy proxy is slow to send them. But some servers never end a stream.
std::chrono::milliseconds ServerModel::patienceForEnd(const ReplyReader& reader) const {
    return reader.hasUsage() || m_endsStreams == false ? 2s : m_endsStreams ? 60s : 15s;
}

Reply ServerModel::finished(const ReplyReader& reader, const Sending& sending, const Errand& errand) const {
    Reply reply = reader.reply();
    reply.notes = sending.notes;
    if (reply.truncated && reader.text().outsideReasoning().trimmed().isEmpty()) {
        reply.notes << QObject::tr("Reasoning used up the limit of %1 tokens before the reply began.")
                           .arg(errand.request.sampling.maxTokens);
    }
    if (reader.lacksCall()) {
        reply.notes << QObject::tr("The model did not call the function, so its text was read instead.");
    }
    if (errand.discardedTries > 0) {
        reply.notes << QObject::tr(
                           "Unfinished replies that were discarded: %1. Any cost includes an estimate for them.")
                           .arg(errand.discardedTries);
    }
    if (reply.usage) {
        auto& [promptTokens, replyTokens, dollars] = *reply.usage;
        dollars = costOf({m_spec}, promptTokens, replyTokens);
        if (dollars && errand.discardedTries > 0) {
            constexpr int charactersPerToken = 3;
            const auto tokensEach = errand.discardedCharacters / errand.discardedTries / charactersPerToken;
            *dollars +=
                errand.discardedTries * costOf({m_spec}, promptTokens, static_cast<int>(tokensEach)).value_or(0);
        }
    }
    errand.listener.onText(reply.text);
    return reply;
}

Setback ServerModel::setbackFrom(const ReplyReader& reader, const HttpCall& call) const {
    const QString server = m_link.server().origin();
    switch (reader.verdict()) {
    case Verdict::Filtered:
        return {QObject::tr("The content filter of %1 held the reply back.").arg(server),
                QObject::tr("Reword the question, or choose another model.")};
    case Verdict::TooLarge:
        return {QObject::tr("The reply from %1 does not end.").arg(server),
                QObject::tr("Check the server, then try again.")};
    case Verdict::Foreign:
        return m_link.wrongKindOfServer();
    default:
        return m_link.setbackFrom(call);
    }
}

QString ServerModel::identity() const {
    const Server& server = m_link.server();
    return QStringList{server.provider->id, withoutSecrets(server.root), m_name}.join(' ');
}

QString ServerModel::asCurl(const Request& request) const {
    const Sending sending = m_refusals.write(*m_dialect, request, seedFor(request));
    return m_link.asCurl(m_link.server().urlOf(sending.route), sending.body);
}

QCoro::Task<PromptSize> ServerModel::measure(Request request, std::stop_token stop) {
    return m_dialect->measure(m_link, request, stop);
}

QCoro::Task<> ServerModel::warm(Request request, std::stop_token stop) {
    // Ollama passes requests for its cloud models on, and they are charged for.
    const Server& server = m_link.server();
    if (server.provider->isDesktopApp && isOnThisComputer(server.root) && !m_name.endsWith("cloud")) {
        // The whole request decides how much context the model is loaded with.
        co_await m_dialect->prepare(m_link, request, stop);
        Errand errand{.request = readingOnly(request), .stop = stop};
        co_await tryOnce(errand);
    }
}

Request readingOnly(Request request) {
    request.sampling = {.maxTokens = 1, .raw = request.sampling.raw};
    return request;
}

} // namespace pal
