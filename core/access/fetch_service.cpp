#include "core/access/fetch_service.h"

#include <QThread>

#include <sys/socket.h>

#include <csignal>

namespace pal {

FetchService::FetchService(Descriptor line, AccessInForce given, FetchSource source)
    : m_line(std::move(line)), m_given(std::move(given)), m_source(source),
      m_thread(QThread::create([this] { serve(); })) {
    m_thread->start();
}

FetchService::~FetchService() {
    m_stop.request_stop();
    shutdown(m_line.get(), SHUT_RDWR);
    m_thread->wait();
}

void FetchService::serve() const {
    // The program may be gone by the time that its reply is written.
    sigset_t brokenPipe;
    sigemptyset(&brokenPipe);
    sigaddset(&brokenPipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &brokenPipe, nullptr);

    for (qint64 calls = 1; !m_stop.stop_requested(); ++calls) {
        const auto address = protocol::readFetchMessage(m_line.get(), protocol::maxAddressBytes);
        if (!address || m_given.changed.stop_requested()) {
            break;
        }
        const Fetched reply =
            calls <= maxFetches
                ? fetchFor(m_given, QByteArray::fromStdString(address->bytes), m_source, m_stop.get_token())
                : Fetched{protocol::FetchEnding::Refused,
                          QObject::tr("A program may call fetch at most %1 times.").arg(maxFetches).toUtf8()};
        if (!protocol::writeFetchMessage(m_line.get(), {reply.ending, reply.bytes.toStdString()})) {
            break;
        }
    }
    shutdown(m_line.get(), SHUT_RDWR);
}

} // namespace pal
