#pragma once

#include "core/access/fetching.h"
#include "core/protocol/descriptor.h"

#include <memory>

class QThread;

namespace pal {

constexpr int maxFetches = 50;

/// Answers one program's calls of fetch(url), on a thread of its own, until it is destroyed.
class FetchService {
public:
    FetchService(Descriptor line, AccessInForce given, FetchSource source);
    FetchService(const FetchService&) = delete;
    ~FetchService();

private:
    void serve() const;

    Descriptor m_line;
    AccessInForce m_given;
    FetchSource m_source;
    std::stop_source m_stop;
    std::unique_ptr<QThread> m_thread;
};

} // namespace pal
