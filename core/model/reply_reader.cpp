#include "core/model/reply_reader.h"

#include "core/model/reply_shape.h"

#include <QJsonDocument>

namespace pal {

ReplyReader::ReplyReader(const Dialect& dialect, const Sampling& sampling, bool streamsJsonLines)
    : m_dialect(dialect), m_streamsJsonLines(streamsJsonLines), m_text(sampling.stops, sampling.endsWithProgram),
      m_wantsCall(sampling.shape && !sampling.shape->function.isEmpty()) {}

bool ReplyReader::isOneDocument() const {
    return !m_streamsJsonLines && (m_firstByte == '{' || m_firstByte == '[');
}

void ReplyReader::feed(const QByteArray& bytes) {
    // Servers are careless with the content type, so the body speaks for itself.
    if (m_firstByte == 0) {
        m_firstByte = *bytes.trimmed().constData();
    }
    m_bodyBytes += bytes.size();
    if (m_firstByte == '<') {
        end(Verdict::Foreign);
    } else if (m_bodyBytes > maxBodyBytes) {
        end(Verdict::TooLarge);
    } else if (isOneDocument()) {
        m_document += bytes;
    } else if (const auto events = m_events.feed(bytes)) {
        readEvents(*events);
    } else {
        end(Verdict::TooLarge);
    }
}

void ReplyReader::finish() {
    if (!m_ended && isOneDocument()) {
        readDocument(m_document);
    }
    readEvents(m_events.finish());
    m_text.finish();
    if (m_text.reachedStop()) {
        m_truncated = false;
        end(Verdict::Finished);
    }
}

Reply ReplyReader::reply() const {
    Reply reply{m_text.settled(), m_truncated};
    if (m_promptTokens && m_replyTokens) {
        reply.usage = Usage{*m_promptTokens, *m_replyTokens};
    }
    return reply;
}

void ReplyReader::readEvents(const QList<ServerEvent>& events) {
    // What has arrived is read past a stop too, since the usage may be in it.
    for (const auto& [name, data] : events) {
        if (m_ended) {
            return;
        }
        if (name == "error") {
            m_error = ServerError::parse(200, data);
            end(Verdict::Failed);
        } else if (data.trimmed() == "[DONE]") {
            m_ended = m_sawEnd = true;
        } else if (!data.isEmpty() && name != "ping") {
            readDocument(data);
        }
    }
}

void ReplyReader::readDocument(const QByteArray& json) {
    const QJsonDocument document = QJsonDocument::fromJson(json);
    const QJsonValue root = document.isArray() ? document[0] : document.object();
    if (document.isNull()) {
        m_ended = true; // Reading on would leave a hole in the text.
    } else if (ServerError::isIn(root)) {
        m_error = ServerError::parse(200, json);
        end(Verdict::Failed);
    } else {
        readPiece(m_dialect.read(root, isOneDocument()));
    }
}

void ReplyReader::readPiece(const Piece& piece) {
    using enum Piece::Ending;
    m_promptTokens = piece.promptTokens ? piece.promptTokens : m_promptTokens;
    m_replyTokens = piece.replyTokens ? piece.replyTokens : m_replyTokens;
    if (!piece.reasoning.isEmpty()) {
        m_text.append(std::exchange(m_inReasoningField, true) ? piece.reasoning : "<think>" + piece.reasoning);
    }
    if (!m_hasCall) {
        appendText(piece.text);
    }
    if (!piece.call.isEmpty() && m_wantsCall) {
        // A fence parts the arguments from any words before them.
        const bool followsWords = !std::exchange(m_hasCall, true) && !m_text.outsideReasoning().trimmed().isEmpty();
        appendText(followsWords ? "\n```json\n" + piece.call : piece.call);
    }

    if (piece.isForeign) {
        end(Verdict::Foreign);
    } else if (m_text.size() > maxReplyLength) {
        m_truncated = true;
        end(Verdict::Finished);
    } else if (piece.ending == Filtered || piece.ending == Broken) {
        end(piece.ending == Filtered ? Verdict::Filtered : Verdict::Unfinished);
    } else if (piece.ending != None) {
        m_truncated = piece.ending == Cut;
        m_verdict = Verdict::Finished; // The usage may still follow.
    }
    if (piece.isLast) {
        m_ended = m_sawEnd = true;
    }
}

void ReplyReader::appendText(const QString& text) {
    if (!text.isEmpty()) {
        m_text.append(std::exchange(m_inReasoningField, false) ? "</think>\n" + text : text);
    }
}

void ReplyReader::end(Verdict verdict) {
    m_verdict = verdict;
    m_ended = true;
}

} // namespace pal
