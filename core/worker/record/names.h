#pragma once

#include "core/trace/bytes.h"
#include "core/trace/format.h"

#include <string>
#include <unordered_map>

namespace pal::worker {

/// Writes each name to the trace once. Ask for an id before starting the event that uses it.
class Names {
public:
    explicit Names(trace::ByteWriter& out) : m_out(out) {}

    std::uint32_t idOf(const std::string& name) {
        const auto [entry, added] = m_ids.try_emplace(name, static_cast<std::uint32_t>(m_ids.size()));
        if (added) {
            m_out.code(trace::Op::Name);
            m_out.text(name);
        }
        return entry->second;
    }

private:
    trace::ByteWriter& m_out;
    std::unordered_map<std::string, std::uint32_t> m_ids;
};

} // namespace pal::worker
