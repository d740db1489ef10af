#include "core/model/event_stream.h"

#include <QObject>

namespace pal {

Result<QList<ServerEvent>> EventStream::feed(QByteArrayView bytes) {
    QList<ServerEvent> events;
    for (const char byte : bytes) {
        if (std::exchange(m_afterCarriageReturn, byte == '\r') && byte == '\n') {
            continue;
        }
        if (byte == '\r' || byte == '\n') {
            endLine(events);
        } else if (m_line.append(byte).size() + m_event.data.size() > maxEventBytes) {
            return failure(QObject::tr("one event is larger than %1 MiB").arg(maxEventBytes >> 20));
        }
    }
    return events;
}

QList<ServerEvent> EventStream::finish() {
    QList<ServerEvent> events;
    endLine(events);
    endLine(events);
    return events;
}

void EventStream::endLine(QList<ServerEvent>& events) {
    constexpr QByteArrayView byteOrderMark = "\xEF\xBB\xBF";
    QByteArray line = std::exchange(m_line, {});
    if (std::exchange(m_atStart, false) && line.startsWith(byteOrderMark)) {
        line.remove(0, byteOrderMark.size());
    }
    if (line.isEmpty()) {
        if (ServerEvent event = std::exchange(m_event, {}); !event.data.isEmpty()) {
            event.data.chop(1);
            events << std::move(event);
        }
        return;
    }

    if (line.startsWith('{')) {
        events << ServerEvent{{}, line};
        return;
    }

    const qsizetype colon = line.contains(':') ? line.indexOf(':') : line.size();
    const QByteArray field = line.first(colon);
    QByteArray value = line.mid(colon + 1);
    if (value.startsWith(' ')) {
        value.remove(0, 1);
    }
    if (field == "data") {
        m_event.data.append(value).append('\n');
    } else if (field == "event") {
        m_event.name = value;
    }
}

} // namespace pal
