#include "tests/support/scripted_server.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTcpSocket>

#include <optional>

namespace pal::test {
namespace {

QByteArray compact(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

QByteArray chunk(const QJsonObject& delta, const QJsonValue& finishReason = {}) {
    return compact({{"choices", QJsonArray{QJsonObject{{"delta", delta}, {"finish_reason", finishReason}}}}});
}

/// Nothing until all of the request has arrived.
std::optional<ReceivedRequest> parseRequest(const QByteArray& bytes) {
    const qsizetype headEnd = bytes.indexOf("\r\n\r\n");
    if (headEnd < 0) {
        return std::nullopt;
    }
    QByteArrayList lines = bytes.first(headEnd).split('\n');
    const QByteArrayList start = lines.takeFirst().split(' ');
    ReceivedRequest request{.method = start.value(0), .path = start.value(1), .body = bytes.sliced(headEnd + 4)};
    for (const QByteArray& line : std::as_const(lines)) {
        const qsizetype colon = line.indexOf(':');
        request.headers[line.left(colon).toLower()] = line.mid(colon + 1).trimmed();
    }
    if (request.body.size() < request.headers.value("content-length").toLongLong()) {
        return std::nullopt;
    }
    return request;
}

} // namespace

QJsonObject ReceivedRequest::json() const {
    return QJsonDocument::fromJson(body).object();
}

QString ReceivedRequest::prompt() const {
    QStringList texts;
    for (const QJsonArray messages = json().value("messages").toArray(); const QJsonValue message : messages) {
        texts << message["content"].toString();
    }
    return texts.join('\n');
}

Response Response::chat(const QString& text, const QString& finishReason) {
    constexpr qsizetype tokenLength = 5;
    const std::u32string characters = text.toStdU32String();
    QByteArrayList data;
    for (size_t at = 0; at < characters.size(); at += tokenLength) {
        data << chunk({{"content", QString::fromStdU32String(characters.substr(at, tokenLength))}});
    }
    if (!finishReason.isEmpty()) {
        const QJsonObject usage{{"prompt_tokens", 9}, {"completion_tokens", data.size()}};
        data << chunk({}, finishReason) << compact({{"choices", QJsonArray()}, {"usage", usage}}) << "[DONE]";
    }
    return events(data);
}

Response Response::chatThatStalls(const QString& text) {
    const Response unfinished = chat(text, {});
    return unfinished.stallingAfter(unfinished.body.size());
}

Response Response::events(const QByteArrayList& data) {
    Response response{.headers = {{"Content-Type", "text/event-stream"}}};
    for (const QByteArray& piece : data) {
        response.body += "data: " + piece + "\n\n";
    }
    return response;
}

Response Response::error(int status, const QString& message, const QString& code, const QString& parameter) {
    const QJsonObject error{{"message", message}, {"code", code}, {"param", parameter}};
    return {status, {{"Content-Type", "application/json"}}, compact({{"error", error}})};
}

Response Response::withHeader(const QByteArray& name, const QByteArray& value) const {
    Response changed = *this;
    changed.headers[name] = value;
    return changed;
}

Response Response::stallingAfter(qsizetype bodyBytes) const {
    return {status, headers, body.left(bodyBytes), true};
}

ScriptedServer::ScriptedServer() {
    if (!m_listener.listen(QHostAddress::LocalHost)) {
        qFatal("%s", qPrintable(m_listener.errorString()));
    }
    respondWith({Response::error(400, "The test gave the server no script.")});
    QObject::connect(&m_listener, &QTcpServer::newConnection, &m_listener, [this] {
        while (QTcpSocket* socket = m_listener.nextPendingConnection()) {
            serve(socket);
        }
    });
}

ScriptedServer::~ScriptedServer() {
    qDeleteAll(m_listener.findChildren<QTcpSocket*>());
}

void ScriptedServer::replyWith(const QStringList& texts) {
    QList<Response> script;
    for (const QString& text : texts) {
        script << Response::chat(text);
    }
    respondWith(script);
}

void ScriptedServer::respondWith(const QList<Response>& script) {
    respondBy([left = script](const ReceivedRequest&) mutable { return left.size() > 1 ? left.takeFirst() : left[0]; });
}

void ScriptedServer::respondBy(std::function<Response(const ReceivedRequest&)> respond) {
    m_respond = std::move(respond);
}

QString ScriptedServer::origin() const {
    return QString("http://127.0.0.1:%1").arg(m_listener.serverPort());
}

QString ScriptedServer::baseUrl() const {
    return origin() + "/v1";
}

QString ScriptedServer::unreachableUrl() {
    return ScriptedServer().baseUrl();
}

void ScriptedServer::serve(QTcpSocket* socket) {
    QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket, bytes = QByteArray()]() mutable {
        bytes += socket->readAll();
        if (const auto request = parseRequest(bytes)) {
            bytes.clear();
            m_requests << *request;
            Response response = m_respond(*request);
            // Qt now and then sends a GET again whose reply ends only with its connection.
            if (request->method == "GET" && !response.stalls && !response.headers.contains("Content-Length")) {
                response.headers["Content-Length"] = QByteArray::number(response.body.size());
            }
            send(socket, response);
        }
    });
}

void ScriptedServer::send(QTcpSocket* socket, const Response& response) {
    QByteArray head = "HTTP/1.1 " + QByteArray::number(response.status) + " Scripted\r\nConnection: close\r\n";
    for (const auto& [name, value] : response.headers.asKeyValueRange()) {
        head += name + ": " + value + "\r\n";
    }
    socket->write(head + "\r\n" + response.body);
    if (response.stalls) {
        ++m_stalledConnections;
        QObject::connect(socket, &QTcpSocket::disconnected, socket, [this] { --m_stalledConnections; });
    } else {
        socket->disconnectFromHost();
    }
}

} // namespace pal::test
