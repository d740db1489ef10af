#include "core/trace/trace.h"

#include <algorithm>
#include <unordered_set>

namespace pal::trace {
namespace {

constexpr std::size_t minCheckpointBytes = 32 << 10;
constexpr std::size_t stepsBetweenChecks = 256;

} // namespace

Trace::Trace(std::string program, std::string bytes, Cut cut, const std::function<bool()>& giveUp)
    : Trace(
          std::move(program),
          [&](std::string& all) {
              all = std::move(bytes);
              return std::optional(cut);
          },
          giveUp) {}

Trace::Trace(std::string program, const Feed& feed, const std::function<bool()>& giveUp)
    : m_source(std::move(program)) {
    try {
        m_cut = index(feed, giveUp);
    } catch (const Malformed&) {
        m_cut = Cut::Damaged;
    }
    for (NameId id = 0; id < m_names.size(); ++id) {
        m_nameIds.emplace(m_names[id], id);
    }
}

void Trace::findEvents() {
    const char* start = m_events.data();
    if (start == nullptr && !m_bytes.empty()) {
        ByteReader in(m_bytes);
        m_syntax = readSyntax(in);
        m_statements = statementsByLine(m_syntax);
        start = m_bytes.data() + in.offset();
    }
    if (start != nullptr) {
        m_events = std::string_view(m_bytes).substr(static_cast<std::size_t>(start - m_bytes.data()));
    }
}

Cut Trace::index(const Feed& feed, const std::function<bool()>& giveUp) {
    State state;
    Delta delta;
    std::size_t nextCheckpoint = minCheckpointBytes;
    for (std::optional<Cut> cut;;) {
        while (state.offset() == m_events.size()) {
            if (cut) {
                return *cut;
            }
            cut = feed(m_bytes);
            findEvents();
        }
        require(state.steps() < maxSteps);
        m_marks.push_back(state.advance(m_events, delta, &m_names));
        if (state.offset() >= nextCheckpoint) {
            // Spaced by their own cost, checkpoints together never outweigh the events.
            const std::size_t cost = state.costOfCopy(m_checkpoints.back().copiedBytes());
            m_checkpoints.push_back(state);
            nextCheckpoint = state.offset() + std::max(minCheckpointBytes, cost);
        }
        if (state.steps() % stepsBetweenChecks == 0 && giveUp && giveUp()) {
            return Cut::TooSlow;
        }
    }
}

std::span<const Node* const> Trace::statementsOn(int line) const {
    const auto at = static_cast<std::size_t>(line);
    return at < m_statements.size() ? std::span<const Node* const>(m_statements[at]) : std::span<const Node* const>();
}

std::optional<NameId> Trace::nameId(std::string_view name) const {
    const auto found = m_nameIds.find(name);
    return found == m_nameIds.end() ? std::nullopt : std::optional(found->second);
}

Value Trace::value(ValueRef ref) const {
    ByteReader in(m_events, ref);
    return readValue(in, m_names.size(), maxObjects);
}

void Cursor::seek(std::size_t step) {
    if (m_state.steps() != step && m_state.steps() != step + 1) {
        const State& nearest = *std::prev(std::ranges::upper_bound(m_trace->m_checkpoints, step, {}, &State::steps));
        if (m_state.steps() > step || m_state.steps() < nearest.steps()) {
            m_state = nearest;
        }
    }
    while (m_state.steps() <= step) {
        m_state.advance(m_trace->m_events, m_delta);
    }
}

std::optional<VariableKey> Cursor::resolve(std::string_view name) const {
    if (const auto id = m_trace->nameId(name)) {
        for (const auto depth : {static_cast<std::uint32_t>(m_state.frames().size() - 1), 0U}) {
            if (m_state.frames()[depth].find(*id) != nullptr) {
                return VariableKey{depth, *id};
            }
        }
    }
    return std::nullopt;
}

std::optional<ValueRef> Cursor::valueOf(VariableKey key) const {
    const auto& frames = m_state.frames();
    const Variable* variable = key.depth < frames.size() ? frames[key.depth].find(key.name) : nullptr;
    return variable == nullptr ? std::nullopt : std::optional(variable->value);
}

const Object* Cursor::objectAt(ValueRef ref) const {
    const Value value = m_trace->value(ref);
    return value.tag == Tag::Object ? m_state.object(value.id) : nullptr;
}

bool Cursor::changedInPlace(ValueRef ref) const {
    if (m_delta.mutated.empty() || objectAt(ref) == nullptr) {
        return false;
    }
    const ObjectId root = m_trace->value(ref).id;
    if (std::ranges::find(m_delta.mutated, root) != m_delta.mutated.end()) {
        return true;
    }
    if (!m_state.holdsObjects(root) ||
        std::ranges::none_of(m_delta.mutated, [&](ObjectId id) { return m_state.isHeld(id); })) {
        return false;
    }
    const std::unordered_set<ObjectId> mutated(m_delta.mutated.begin(), m_delta.mutated.end());
    std::unordered_set<ObjectId> seen{root};
    for (std::vector<ObjectId> open{root}; !open.empty();) {
        const Object* object = m_state.object(open.back());
        open.pop_back();
        for (const ValueRef item : object->items) {
            const Value value = m_trace->value(item);
            if (value.tag != Tag::Object || m_state.object(value.id) == nullptr) {
                continue;
            }
            if (mutated.contains(value.id)) {
                return true;
            }
            if (m_state.holdsObjects(value.id) && seen.insert(value.id).second) {
                open.push_back(value.id);
            }
        }
    }
    return false;
}

std::vector<std::pair<VariableKey, ValueRef>> Cursor::changedVariables() const {
    std::vector<std::pair<VariableKey, ValueRef>> changed;
    const auto top = static_cast<std::uint32_t>(m_state.frames().size() - 1);
    const auto collect = [&](std::uint32_t depth) {
        for (const Variable& variable : m_state.frames()[depth].variables) {
            if ((variable.value >= m_delta.startOffset || changedInPlace(variable.value)) &&
                (depth == top || m_state.frames()[top].find(variable.name) == nullptr)) {
                changed.emplace_back(VariableKey{depth, variable.name}, variable.value);
            }
        }
    };
    collect(top);
    if (top != 0) {
        collect(0);
    }
    return changed;
}

} // namespace pal::trace
