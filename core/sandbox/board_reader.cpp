#include "core/sandbox/board_reader.h"

#include "core/trace/trace.h"

#include <QDeadlineTimer>

#include <fcntl.h>
#include <sys/mman.h>

namespace pal {

BoardReader::BoardReader() : m_file(memfd_create("pal-board", MFD_CLOEXEC)) {
    if (m_file && ftruncate(m_file.get(), protocol::boardBytes) != 0) {
        m_file = Descriptor();
    }
}

protocol::BoardHeader BoardReader::header() const {
    protocol::BoardHeader header{};
    return pread(m_file.get(), &header, sizeof header, 0) == sizeof header ? header : protocol::BoardHeader{};
}

QByteArray BoardReader::copy(std::size_t offset, std::size_t size) const {
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    if (size != 0) {
        bytes.resize(std::max<ssize_t>(0, pread(m_file.get(), bytes.data(), size, static_cast<off_t>(offset))));
    }
    return bytes;
}

std::string BoardReader::takeTrace(std::size_t size) const {
    // Each piece is freed once it is copied, so a large trace is never in memory twice.
    constexpr std::size_t pieceBytes = 1 << 20;
    std::string bytes;
    bytes.reserve(size);
    for (std::size_t done = 0; done < size; done += pieceBytes) {
        const std::size_t offset = protocol::traceOffset + done;
        const QByteArray piece = copy(offset, std::min(pieceBytes, size - done));
        bytes.append(piece.constData(), static_cast<std::size_t>(piece.size()));
        fallocate(m_file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(offset), piece.size());
    }
    return bytes;
}

void BoardReader::collect(const Job& job, Execution& execution, const std::stop_token& stop) const {
    const protocol::BoardHeader written = header();
    execution.output = copy(protocol::outputOffset, std::min<std::size_t>(written.outputBytes, maxOutputBytes));
    execution.errorOutput =
        copy(protocol::errorOutputOffset, std::min<std::size_t>(written.errorOutputBytes, maxErrorOutputBytes));
    if (!job.trace || job.probe) {
        return;
    }
    // A forged trace could be slow to index. A stopped run still gets the steps that can be had at once.
    const QDeadlineTimer atMost(std::chrono::seconds(20));
    const QDeadlineTimer whenStopped(std::chrono::milliseconds(50));
    execution.trace =
        std::make_shared<trace::Trace>(job.program, takeTrace(std::min<std::size_t>(written.traceBytes, maxTraceBytes)),
                                       std::min(written.cut, trace::Cut::Damaged),
                                       [&] { return (stop.stop_requested() ? whenStopped : atMost).hasExpired(); });
}

} // namespace pal
