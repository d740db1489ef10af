#include "core/model/server_link.h"

#include "core/model/base_url.h"

#include <QJsonDocument>

namespace pal {

using namespace std::chrono_literals;

QCoro::Task<Result<ServerLink::Call>> ServerLink::send(QUrl url, QJsonObject body,
                                                       std::chrono::milliseconds silenceLimit, std::stop_token stop) {
    // Read each time, so that a change in the settings reaches a model that is open.
    const ServerSettings settings = settingsOf(m_server);
    const KeySource source = keySourceOf(m_server, settings);
    if (!m_server.ownKey && source != m_keySource) {
        const Result<> refreshed = co_await refreshKey(source, stop);
        if (!refreshed) {
            co_return Result<Call>(tl::unexpect, refreshed.error());
        }
    }
    QNetworkRequest request(url);
    for (const auto& [name, value] : headersWith(m_key)) {
        request.setRawHeader(name, value);
    }
    m_connections.setBypassesProxy(settings.bypassesProxy || isOnThisComputer(url));
    const QByteArray json = body.isEmpty() ? QByteArray() : QJsonDocument(body).toJson(QJsonDocument::Compact);
    const auto call = std::make_shared<HttpCall>(json.isEmpty() ? "GET" : "POST", request, json, stop, &m_connections);
    if (m_answers > 0) {
        call->waitLongerToConnect();
    }
    // A server that takes one request at a time is not silent while it answers those ahead of this one.
    qint64 answersBefore = 0;
    do {
        answersBefore = m_answers;
        call->waitOn();
        co_await call->readHeaders(silenceLimit);
    } while (call->state() == HttpCall::State::Silent && m_answers != answersBefore);
    m_answers += call->status() != 0 ? 1 : 0;
    co_return Result<Call>(call);
}

QCoro::Task<Result<>> ServerLink::refreshKey(KeySource source, std::stop_token stop) {
    // Requests that come together share one reading, so that a locked keyring asks the user once.
    const int readingsBefore = m_keyReadings;
    const Turnstile::Pass pass = co_await m_keyReader.enter(stop);
    if (stop.stop_requested()) {
        co_return Result<>(failure(QObject::tr("Stopped.")));
    }
    if (m_keyReadings != readingsBefore) {
        co_return m_lastKeyReading;
    }
    const Result<QByteArray> key = co_await readKey(m_server, source, stop);
    m_keyReadings += key || !stop.stop_requested() ? 1 : 0;
    m_lastKeyReading = key.map([&](const QByteArray& read) {
        m_key = read;
        m_keySource = source;
    });
    co_return m_lastKeyReading;
}

QCoro::Task<Result<QJsonObject>> ServerLink::ask(QUrl url, QJsonObject body, std::stop_token stop) {
    using Answer = Result<QJsonObject>;
    constexpr qsizetype maxBytes = 32 << 20;
    constexpr std::chrono::milliseconds patience = 20s;
    const Result<Call> sent = co_await send(url, body, patience, stop);
    if (!sent) {
        co_return Answer(tl::unexpect, sent.error());
    }
    HttpCall& call = **sent;
    if (call.status() >= 300) {
        const ServerError error = co_await readError(call);
        co_return Answer(failure(setbackFrom(error, call).message()));
    }
    const QByteArray json = co_await call.readAll(maxBytes, patience);
    if (call.state() != HttpCall::State::Complete) {
        co_return Answer(failure(setbackFrom(call).message()));
    }
    const QJsonDocument document = QJsonDocument::fromJson(json);
    if (ServerError::isIn(document.object())) {
        co_return Answer(failure(setbackFrom(ServerError::parse(call.status(), json), call).message()));
    }
    co_return document.isObject() ? Answer(document.object()) : Answer(failure(wrongKindOfServer().message()));
}

QCoro::Task<ServerError> ServerLink::readError(HttpCall& call) {
    constexpr qsizetype enoughBytes = 64 << 10;
    const QByteArray body = co_await call.readAll(enoughBytes, 3s);
    co_return ServerError::parse(call.status(), body);
}

QList<std::pair<QByteArray, QByteArray>> ServerLink::headersWith(const QByteArray& key) const {
    const Provider& provider = *m_server.provider;
    QList<std::pair<QByteArray, QByteArray>> headers{{"Content-Type", "application/json"}};
    if (provider.api == Provider::Api::Anthropic) {
        headers.emplaceBack("anthropic-version", "2023-06-01");
    }
    if (!key.isEmpty()) {
        const bool isBearer = provider.keyHeader.isEmpty();
        headers.emplaceBack(isBearer ? "Authorization" : provider.keyHeader, isBearer ? "Bearer " + key : key);
    }
    return headers;
}

QString ServerLink::asCurl(const QUrl& url, const QJsonObject& body) const {
    const KeySource source = keySourceOf(m_server);
    // For a key in the keychain, the provider's variable could hold one that is meant for another address.
    const QString variable = !source.variable.isEmpty() ? source.variable
                             : m_server.isHosted()      ? m_server.provider->keyVariable
                             : source.exists()          ? "API_KEY"
                                                        : "";
    QString command = "curl -g '" + withoutSecrets(url).replace('\'', "%27") + "' \\\n";
    for (const auto& [name, value] : headersWith(variable.isEmpty() ? QByteArray() : '$' + variable.toLatin1())) {
        command += "  -H \"" + QString::fromLatin1(name + ": " + value) + "\" \\\n";
    }
    // An argument could not hold a long prompt. No line of JSON is a bare word, so none ends the text early.
    return command + "  --data-binary @- <<'END'\n" + QString::fromUtf8(QJsonDocument(body).toJson()) + "END\n";
}

Setback ServerLink::setbackFrom(const ServerError& error, const HttpCall& call) const {
    const QString server = m_server.origin();
    if (const QUrl target = call.redirectTarget(); !target.isEmpty()) {
        const QString address = target.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery);
        return {.cause = QObject::tr("%1 redirects to %2.").arg(server, quoted(address)),
                .advice = QObject::tr("If you trust that address, give it as the base URL."),
                .halts = true,
                .isForeign = true};
    }
    const auto wait = askedWait(call);
    // At OpenRouter, 403 can be about one flagged input, and 402 with a wait about what is under way at once.
    const bool isOpenRouter = m_server.provider->id == "openrouter";
    const bool isFlagged = isOpenRouter && error.status == 403;
    const bool isOverdrawn = isOpenRouter && error.status == 402 && wait;
    const bool isSpent = error.isOutOfCredit() && !isOverdrawn;
    const QByteArray serverSaysRetry = call.header("x-should-retry");
    const bool retry =
        !isSpent && (serverSaysRetry.isEmpty() ? error.mayPass() || isOverdrawn : serverSaysRetry == "true");
    const QString status = QString::number(error.status);
    return {.cause = error.message.isEmpty()
                         ? QObject::tr("%1 answered with error %2.").arg(server, status)
                         : QObject::tr("%1 answered with error %2: %3").arg(server, status, quoted(error.message)),
            .advice = isFlagged ? QObject::tr("Reword the question, or choose another model.") : adviceOn(error),
            .worthTries = retry ? triesWhenBusy : 1,
            .halts = isSpent || (error.refusesKey() && !isFlagged) || error.isNotFound() || error.refusesShape(),
            .isRateLimit = retry && (error.asksToSlowDown() || isOverdrawn),
            .askedWait = wait,
            .isForeign = error.isWebPage && !isSpent && !error.overflowsContext()};
}

Setback ServerLink::setbackFrom(const HttpCall& call) const {
    if (call.state() == HttpCall::State::Unreachable) {
        return {.cause = call.problem(),
                .advice = QObject::tr("Check the address, your connection and that the server is running."),
                .worthTries = m_answers > 0     ? triesWhenBusy
                              : call.timedOut() ? 1
                                                : triesWhenAbsent,
                .halts = true};
    }
    return {call.problem(), QObject::tr("Check the server and the connection, then try again."),
            call.state() == HttpCall::State::Silent ? triesWhenAbsent : triesWhenBusy};
}

Setback ServerLink::wrongKindOfServer() const {
    const Provider& provider = *m_server.provider;
    const QString kind = provider.api == Provider::Api::OpenAi ? QObject::tr("OpenAI-compatible") : provider.title;
    return {.cause = QObject::tr("%1 did not answer like an %2 server.").arg(m_server.origin(), kind),
            .advice = QObject::tr("Check the base URL, which usually ends in %1.").arg(provider.path),
            .worthTries = triesWhenAbsent,
            .halts = true,
            .isForeign = true};
}

QString ServerLink::adviceOn(const ServerError& error) const {
    const Provider& provider = *m_server.provider;
    if (error.isOutOfCredit()) {
        return QObject::tr("Add credit to the account or raise its limit, or choose another model.");
    }
    if (error.refusesKey()) {
        return m_key.isEmpty()
                   ? QObject::tr("No key was sent. %1").arg(keyAdvice(m_server))
                   : QObject::tr("Check that %1 is for this server and model.").arg(m_keySource.description());
    }
    if (error.isNotFound()) {
        return provider.api == Provider::Api::Ollama
                   ? QObject::tr("Check the model's name, or fetch the model with “ollama pull”.")
                   : QObject::tr("Check the model's name, and the base URL, which usually ends in %1.")
                         .arg(provider.path);
    }
    if (error.refusesShape()) {
        return QObject::tr("Choose another model, or a template without this function, schema or schema mode.");
    }
    if (error.overflowsContext()) {
        return QObject::tr("Shorten the template or the question, or choose a model with a longer context.");
    }
    return error.mayPass() ? QObject::tr("Try again in a while.")
                           : QObject::tr("Check the model's name and the template's settings.");
}

QString ServerLink::quoted(QString serverText) const {
    constexpr qsizetype maxLength = 400;
    // Servers that need no key are often given a letter or two, which would be struck from every word.
    constexpr qsizetype shortestSecret = 4;
    if (m_key.size() >= shortestSecret) {
        for (const QByteArray& spelling : {m_key, m_key.toPercentEncoding()}) {
            serverText.replace(QString::fromLatin1(spelling), QObject::tr("[key]"));
        }
    }
    serverText = serverText.simplified();
    return QObject::tr("“%1”").arg(serverText.size() > maxLength ? serverText.first(maxLength) + "…" : serverText);
}

} // namespace pal
