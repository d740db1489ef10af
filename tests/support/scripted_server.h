#pragma once

#include <QHash>
#include <QJsonObject>
#include <QTcpServer>

#include <functional>

namespace pal::test {

struct ReceivedRequest {
    QByteArray method;
    QByteArray path;
    QHash<QByteArray, QByteArray> headers; ///< By name in lower case.
    QByteArray body;

    [[nodiscard]] QJsonObject json() const;
    /// The text of every chat message, joined by line breaks.
    [[nodiscard]] QString prompt() const;
};

struct Response {
    int status = 200;
    QHash<QByteArray, QByteArray> headers;
    QByteArray body;
    bool stalls = false; ///< The connection stays open and silent after the body.

    /// A streamed chat reply. With no finish reason, the stream breaks off after the text.
    static Response chat(const QString& text, const QString& finishReason = "stop");
    /// Streams the text and then waits for ever, like a model that is still writing.
    static Response chatThatStalls(const QString& text = {});
    /// An event stream with one event for each piece of data.
    static Response events(const QByteArrayList& data);
    /// An error in OpenAI's form.
    static Response error(int status, const QString& message, const QString& code = {}, const QString& parameter = {});

    [[nodiscard]] Response withHeader(const QByteArray& name, const QByteArray& value) const;
    [[nodiscard]] Response stallingAfter(qsizetype bodyBytes) const;
};

/// An HTTP server on loopback that runs in the test's own event loop, so a test must not block while it is needed.
class ScriptedServer {
public:
    ScriptedServer();
    ~ScriptedServer();

    /// Streams these chat replies in order. The last one repeats.
    void replyWith(const QStringList& texts);
    /// Sends these responses in order. The last one repeats.
    void respondWith(const QList<Response>& script);
    void respondBy(std::function<Response(const ReceivedRequest&)> respond);

    [[nodiscard]] QString origin() const;  ///< http://127.0.0.1:PORT
    [[nodiscard]] QString baseUrl() const; ///< What --base-url takes.
    [[nodiscard]] const QList<ReceivedRequest>& requests() const { return m_requests; }
    /// Stalled responses whose client has not hung up.
    [[nodiscard]] int stalledConnections() const { return m_stalledConnections; }

    /// The base URL of a server that has gone away.
    static QString unreachableUrl();

private:
    void serve(QTcpSocket* socket);
    void send(QTcpSocket* socket, const Response& response);

    std::function<Response(const ReceivedRequest&)> m_respond;
    QList<ReceivedRequest> m_requests;
    int m_stalledConnections = 0;
    QTcpServer m_listener;
};

} // namespace pal::test
