#include "core/model/openai_model.h"

#include "core/model/chat_reader.h"
#include "core/model/http_call.h"

#include <QDeadlineTimer>
#include <QJsonDocument>

namespace pal {
namespace {

using namespace std::chrono_literals;
using Verdict = ChatReader::Verdict;

constexpr int triesWhenBusy = 4;
constexpr int triesWhenAbsent = 2;

QCoro::Task<ServerError> readError(HttpCall& call) {
    constexpr qsizetype enoughBytes = 64 << 10;
    const QDeadlineTimer deadline(5s);
    QByteArray body;
    do {
        const QByteArray piece = co_await call.read(2s);
        body += piece;
    } while (call.isRunning() && body.size() < enoughBytes && !deadline.hasExpired());
    co_return ServerError::parse(call.status(), body);
}

} // namespace

OpenAiModel::OpenAiModel(QString name, ChatServer server)
    : m_name(std::move(name)), m_server(std::move(server)), m_writer(m_name, m_server.url) {}

QCoro::Task<ModelResult> OpenAiModel::complete(Request request, ReplyListener listener, std::stop_token stop) {
    return withRetries([=, this] { return tryOnce(request, listener, stop); }, m_server.firstRetryWait, listener, stop);
}

QCoro::Task<TryResult> OpenAiModel::tryOnce(Request request, ReplyListener listener, std::stop_token stop) {
    // Each further round has one parameter fewer to refuse, so this ends.
    for (;;) {
        const QJsonObject body = m_writer.body(request);
        HttpCall call("POST", httpRequest(), QJsonDocument(body).toJson(QJsonDocument::Compact), stop);
        co_await call.readHeaders(m_server.silenceLimit);

        ChatReader reader(request.sampling.stops);
        std::optional<ServerError> error;
        if (call.status() >= 300) {
            error = co_await readError(call);
        } else {
            co_await readReply(call, reader, listener, stop);
            if (reader.verdict() == Verdict::Failed) {
                error = reader.error();
            }
        }

        if (reader.verdict() == Verdict::Finished) {
            // A server applies stops to reasoning too. From now on only we apply them for this model.
            const bool stoppedInReasoning = reader.text().inReasoning() && !reader.reply().truncated;
            if (!stoppedInReasoning || !body.contains("stop")) {
                listener.onText(reader.reply().text);
                co_return TryResult(reader.reply());
            }
            m_writer.leaveOut("stop");
        } else if (const auto refused = error ? refusedParameter(body, *error) : std::nullopt) {
            m_writer.leaveOut(*refused);
            listener.onStatus(QObject::tr("%1 does not accept “%2”. Asking again without it.").arg(m_name, *refused));
        } else {
            co_return TryResult(tl::unexpect, error ? setbackFrom(*error, call) : setbackFrom(reader, call));
        }
    }
}

QCoro::Task<> OpenAiModel::readReply(HttpCall& call, ChatReader& reader, ReplyListener listener, std::stop_token stop) {
    constexpr qsizetype charactersPerMillisecond = 2000;
    const QDeadlineTimer deadline(m_server.replyLimit);
    qsizetype shown = -1;
    do {
        const bool onlyUsageIsLeft = reader.verdict() == Verdict::Finished;
        const std::chrono::milliseconds silenceLimit = onlyUsageIsLeft ? 2s : m_server.silenceLimit;
        const QByteArray piece = co_await call.read(silenceLimit);
        reader.feed(piece);
        if (std::exchange(shown, reader.text().size()) != reader.text().size()) {
            listener.onText(reader.text().settled());
        }
        // The listener gets the whole text each time, so the longer it is, the more we let gather.
        if (const std::chrono::milliseconds gather(shown / charactersPerMillisecond); gather > 0ms) {
            co_await pauseFor(gather, stop);
        }
    } while (call.isRunning() && reader.wantsMore() && !deadline.hasExpired());
    reader.finish();
}

QNetworkRequest OpenAiModel::httpRequest() const {
    QNetworkRequest request(m_server.url);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    if (!m_server.key.isEmpty()) {
        request.setRawHeader("Authorization", "Bearer " + m_server.key);
    }
    return request;
}

Setback OpenAiModel::setbackFrom(const ServerError& error, const HttpCall& call) const {
    const QString server = originOf(m_server.url);
    if (const QUrl target = call.redirectTarget(); !target.isEmpty()) {
        const QString address = target.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery);
        return {QObject::tr("%1 redirects to %2.").arg(server, quoted(address)),
                QObject::tr("If you trust that address, give it as the base URL.")};
    }
    const QString status = QString::number(error.status);
    const QByteArray serverSaysRetry = call.header("x-should-retry");
    const bool retry = serverSaysRetry.isEmpty() ? error.mayPass() : serverSaysRetry == "true";
    return {error.message.isEmpty()
                ? QObject::tr("%1 answered with error %2.").arg(server, status)
                : QObject::tr("%1 answered with error %2: %3").arg(server, status, quoted(error.message)),
            error.advice(), retry && !error.isOutOfCredit() ? triesWhenBusy : 1, askedWait(call)};
}

Setback OpenAiModel::setbackFrom(const ChatReader& reader, const HttpCall& call) const {
    const QString server = originOf(m_server.url);
    const QString checkServer = QObject::tr("Check the server and the connection, then try again.");
    if (reader.verdict() == Verdict::Filtered) {
        return {QObject::tr("The content filter of %1 held the reply back.").arg(server),
                QObject::tr("Reword the question, or choose another model.")};
    }
    if (reader.verdict() == Verdict::NotChat) {
        return {QObject::tr("%1 did not answer like an OpenAI-compatible server.").arg(server),
                QObject::tr("Check the base URL, which usually ends in /v1.")};
    }
    if (reader.verdict() == Verdict::TooLarge || (call.isRunning() && reader.wantsMore())) {
        return {QObject::tr("The reply from %1 does not end.").arg(server), checkServer};
    }
    if (call.state() == HttpCall::State::Unreachable) {
        return {call.problem(), QObject::tr("Check the address, your connection and that the server is running."),
                call.timedOut() ? 1 : triesWhenAbsent};
    }
    return {call.problem(), checkServer, call.state() == HttpCall::State::Silent ? triesWhenAbsent : triesWhenBusy};
}

QString OpenAiModel::quoted(QString serverText) const {
    constexpr qsizetype maxLength = 400;
    // Servers that need no key are often given a letter or two, which would be struck from every word.
    constexpr qsizetype shortestSecret = 4;
    if (m_server.key.size() >= shortestSecret) {
        serverText.replace(QString::fromLatin1(m_server.key), QObject::tr("[key]"));
    }
    serverText = serverText.simplified();
    return QObject::tr("“%1”").arg(serverText.size() > maxLength ? serverText.first(maxLength) + "…" : serverText);
}

} // namespace pal
