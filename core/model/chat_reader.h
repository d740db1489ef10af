#pragma once

#include "core/model/event_stream.h"
#include "core/model/model.h"
#include "core/model/reply_text.h"
#include "core/model/server_error.h"

class QJsonObject;

namespace pal {

/// Reads the body of a chat reply as it arrives, whether it is an event stream or one JSON document.
class ChatReader {
public:
    static constexpr qsizetype maxReplyLength = 1 << 20;
    static constexpr qsizetype maxBodyBytes = 64 << 20;

    enum class Verdict {
        Unfinished,
        Finished,
        Filtered, ///< A content filter held the reply back.
        Failed,   ///< See error().
        TooLarge,
        NotChat, ///< Some other kind of server answered.
    };

    explicit ChatReader(const QStringList& stops) : m_text(stops) {}

    void feed(const QByteArray& bytes);
    void finish();

    /// False once nothing of use can follow.
    [[nodiscard]] bool wantsMore() const { return !m_ended; }
    [[nodiscard]] Verdict verdict() const { return m_verdict; }
    [[nodiscard]] const ReplyText& text() const { return m_text; }
    [[nodiscard]] Reply reply() const { return {m_text.settled(), m_truncated, m_usage}; }
    [[nodiscard]] const ServerError& error() const { return m_error; }

private:
    void readEvents(const QList<ServerEvent>& events);
    void readDocument(const QByteArray& json);
    void readMessage(const QJsonObject& message);
    void readFinishReason(const QString& reason);
    void end(Verdict verdict);

    EventStream m_events;
    QByteArray m_document;
    char m_firstByte = 0;
    qsizetype m_bodyBytes = 0;
    ReplyText m_text;
    bool m_inReasoningField = false;
    bool m_truncated = false;
    std::optional<Usage> m_usage;
    ServerError m_error;
    Verdict m_verdict = Verdict::Unfinished;
    bool m_ended = false;
};

} // namespace pal
