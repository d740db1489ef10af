#include "core/model/chat_reader.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pal {
namespace {

bool startsJson(char firstByte) {
    return firstByte == '{' || firstByte == '[';
}

/// Content is a string, or a list of parts.
QString textOf(const QJsonValue& content) {
    QString text = content.toString();
    for (const QJsonArray parts = content.toArray(); const QJsonValue part : parts) {
        text += part["text"].toString();
    }
    return text;
}

} // namespace

void ChatReader::feed(const QByteArray& bytes) {
    // Servers are careless with the content type, so the body speaks for itself.
    if (m_firstByte == 0) {
        m_firstByte = *bytes.trimmed().constData();
    }
    m_bodyBytes += bytes.size();
    if (m_firstByte == '<') {
        end(Verdict::NotChat);
    } else if (m_bodyBytes > maxBodyBytes) {
        end(Verdict::TooLarge);
    } else if (startsJson(m_firstByte)) {
        m_document += bytes;
    } else if (const auto events = m_events.feed(bytes)) {
        readEvents(*events);
    } else {
        end(Verdict::TooLarge);
    }
}

void ChatReader::finish() {
    if (!m_ended && startsJson(m_firstByte)) {
        readDocument(m_document);
    }
    readEvents(m_events.finish());
    m_text.finish();
    if (m_text.reachedStop()) {
        m_truncated = false;
        end(Verdict::Finished);
    }
}

void ChatReader::readEvents(const QList<ServerEvent>& events) {
    for (const auto& [name, data] : events) {
        if (m_ended) {
            return;
        }
        if (name == "error") {
            m_error = ServerError::parse(200, data);
            end(Verdict::Failed);
        } else if (data.trimmed() == "[DONE]") {
            m_ended = true;
        } else if (!data.isEmpty() && name != "ping") {
            readDocument(data);
        }
    }
}

void ChatReader::readDocument(const QByteArray& json) {
    const QJsonDocument document = QJsonDocument::fromJson(json);
    if (document.isNull()) {
        m_ended = true; // Reading on would leave a hole in the text.
        return;
    }
    const QJsonValue root = document.isArray() ? document[0] : document.object();
    if (root["error"].isObject() || !root["error"].toString().isEmpty()) {
        m_error = ServerError::parse(200, json);
        end(Verdict::Failed);
        return;
    }
    if (const QJsonValue usage = root["usage"]; usage["prompt_tokens"].isDouble()) {
        m_usage = Usage{usage["prompt_tokens"].toInt(), usage["completion_tokens"].toInt()};
    }

    const QJsonValue choice = root["choices"][0];
    const bool isWholeReply = startsJson(m_firstByte);
    if (isWholeReply && !choice["message"].isObject()) {
        end(Verdict::NotChat);
        return;
    }
    readMessage(choice[isWholeReply ? "message" : "delta"].toObject());
    if (m_text.reachedStop() || m_text.size() > maxReplyLength) {
        m_truncated = !m_text.reachedStop();
        end(Verdict::Finished);
    } else {
        readFinishReason(choice["finish_reason"].toString(isWholeReply ? "stop" : ""));
    }
}

void ChatReader::readMessage(const QJsonObject& message) {
    const QString reasoning = message["reasoning_content"].toString(message["reasoning"].toString());
    if (!reasoning.isEmpty()) {
        m_text.append(std::exchange(m_inReasoningField, true) ? reasoning : "<think>" + reasoning);
    }
    const QString content = textOf(message["content"]) + message["refusal"].toString();
    if (!content.isEmpty()) {
        m_text.append(std::exchange(m_inReasoningField, false) ? "</think>\n" + content : content);
    }
}

void ChatReader::readFinishReason(const QString& reason) {
    if (reason == "content_filter") {
        end(Verdict::Filtered);
    } else if (reason == "error") {
        end(Verdict::Unfinished);
    } else if (!reason.isEmpty()) {
        m_truncated = reason == "length";
        m_verdict = Verdict::Finished; // The usage may still follow.
    }
}

void ChatReader::end(Verdict verdict) {
    m_verdict = verdict;
    m_ended = true;
}

} // namespace pal
