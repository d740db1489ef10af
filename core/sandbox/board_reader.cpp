#include "core/sandbox/board_reader.h"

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

void BoardReader::clear() const {
    fallocate(m_file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, protocol::boardBytes);
}

QByteArray BoardReader::copy(std::size_t offset, std::size_t size) const {
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    if (size != 0) {
        bytes.resize(std::max<ssize_t>(0, pread(m_file.get(), bytes.data(), size, static_cast<off_t>(offset))));
    }
    return bytes;
}

void BoardReader::takeTrace(std::string& bytes, std::size_t size) const {
    // Each piece is freed once it is copied, so a large trace is never in memory twice.
    constexpr std::size_t pieceBytes = 1 << 20;
    while (bytes.size() < size) {
        const std::size_t done = bytes.size();
        const std::size_t pieceEnd = (done / pieceBytes + 1) * pieceBytes;
        bytes.resize(std::min(pieceEnd, size));
        if (pread(m_file.get(), &bytes[done], bytes.size() - done, static_cast<off_t>(protocol::traceOffset + done)) <
            0) {
            bytes.resize(done);
            return;
        }
        if (bytes.size() == pieceEnd) {
            fallocate(m_file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, protocol::traceOffset,
                      static_cast<off_t>(pieceEnd));
        }
    }
}

void BoardReader::collectOutput(Execution& execution) const {
    const protocol::BoardHeader written = header();
    execution.output = copy(protocol::outputOffset, std::min<std::size_t>(written.outputBytes, maxOutputBytes));
    execution.errorOutput =
        copy(protocol::errorOutputOffset, std::min<std::size_t>(written.errorOutputBytes, maxErrorOutputBytes));
}

} // namespace pal
