#pragma once

#include "core/model/dialects/dialect.h"
#include "core/model/event_stream.h"
#include "core/model/reply_text.h"
#include "core/model/server_error.h"

namespace pal {

/// Reads the body of a reply as it arrives, whether it is an event stream, JSON Lines or one JSON document.
class ReplyReader {
public:
    static constexpr qsizetype maxReplyLength = 1 << 20;
    static constexpr qsizetype maxBodyBytes = 64 << 20;

    enum class Verdict : std::uint8_t {
        Unfinished,
        Finished,
        Filtered, ///< A content filter held the reply back.
        Failed,   ///< See error().
        TooLarge,
        Foreign, ///< Some other kind of server answered.
    };

    ReplyReader(const Dialect& dialect, const Sampling& sampling, bool streamsJsonLines);

    void feed(const QByteArray& bytes);
    void finish();
    /// The reply has taken too long.
    void giveUp() { end(m_verdict == Verdict::Finished ? m_verdict : Verdict::TooLarge); }

    /// False once nothing can follow that is worth waiting for.
    [[nodiscard]] bool wantsMore() const { return !m_ended && !m_text.reachedStop(); }
    /// Whether the server has said all that it had to say.
    [[nodiscard]] bool sawEnd() const { return m_sawEnd; }
    [[nodiscard]] bool hasUsage() const { return m_promptTokens && m_replyTokens; }
    [[nodiscard]] bool lacksCall() const { return m_wantsCall && !m_hasCall; }
    [[nodiscard]] Verdict verdict() const { return m_verdict; }
    [[nodiscard]] const ReplyText& text() const { return m_text; }
    [[nodiscard]] Reply reply() const;
    [[nodiscard]] const ServerError& error() const { return m_error; }

private:
    [[nodiscard]] bool isOneDocument() const;
    void readEvents(const QList<ServerEvent>& events);
    void readDocument(const QByteArray& json);
    void readPiece(const Piece& piece);
    void appendText(const QString& text);
    void end(Verdict verdict);

    const Dialect& m_dialect;
    bool m_streamsJsonLines;
    EventStream m_events;
    QByteArray m_document;
    char m_firstByte = 0;
    qsizetype m_bodyBytes = 0;
    ReplyText m_text;
    bool m_wantsCall;
    bool m_hasCall = false;
    bool m_inReasoningField = false;
    bool m_truncated = false;
    std::optional<int> m_promptTokens;
    std::optional<int> m_replyTokens;
    ServerError m_error;
    Verdict m_verdict = Verdict::Unfinished;
    bool m_ended = false;
    bool m_sawEnd = false;
};

} // namespace pal
