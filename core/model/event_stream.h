#pragma once

#include "core/base/result.h"

#include <QByteArray>
#include <QList>

namespace pal {

struct ServerEvent {
    QByteArray name;
    QByteArray data;

    bool operator==(const ServerEvent&) const = default;
};

/// Parses server-sent events, and JSON Lines as events without a name. It works on bytes, since a read can end inside a
/// character or a CRLF.
class EventStream {
public:
    static constexpr qsizetype maxEventBytes = 4 << 20;

    /// The events that these bytes complete. It fails on an event that is larger than the limit.
    Result<QList<ServerEvent>> feed(QByteArrayView bytes);
    /// The last event of a server that leaves out the blank line after it.
    QList<ServerEvent> finish();

private:
    void endLine(QList<ServerEvent>& events);

    QByteArray m_line;
    ServerEvent m_event;
    bool m_afterCarriageReturn = false;
    bool m_atStart = true;
};

} // namespace pal
