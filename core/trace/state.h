#pragma once

#include "core/trace/bytes.h"
#include "core/trace/format.h"

#include <memory>
#include <optional>
#include <vector>

namespace pal::trace {

using NameId = std::uint32_t;
using ObjectId = std::uint32_t;

/// Where in the trace a value is written, which also tells at which step it was set.
using ValueRef = std::uint32_t;

struct Value {
    Tag tag = Tag::None;
    std::int64_t integer = 0;
    double real = 0;
    std::uint32_t id = 0; ///< Of the object, or of the name of the field or of the text's type.
    std::string_view text;
    std::uint64_t leftOut = 0;
};

Value readValue(ByteReader& in, std::size_t nameCount, std::size_t objectCount);

struct Variable {
    NameId name = 0;
    ValueRef value = 0;
};

struct Frame {
    NameId function = 0;
    int line = 0;
    std::vector<Variable> variables;

    [[nodiscard]] const Variable* find(NameId name) const;
};

struct Object {
    ObjectKind kind = ObjectKind::Sequence;
    NameId type = 0;
    NameId opening = 0;
    NameId closing = 0;
    std::vector<ValueRef> items;

    [[nodiscard]] bool isKeyed() const { return kind == ObjectKind::Dict || kind == ObjectKind::Record; }
};

struct VariableKey {
    std::uint32_t depth = 0;
    NameId name = 0;

    bool operator==(const VariableKey&) const = default;
};

/// What one step did.
struct Delta {
    std::vector<VariableKey> assigned;
    std::vector<VariableKey> deleted;
    std::vector<ObjectId> created;
    std::vector<ObjectId> mutated;
    std::optional<ValueRef> returned;
    std::optional<ValueRef> raised;
    std::size_t startOffset = 0;
    std::size_t printedBefore = 0;

    void reset(std::size_t offset, std::size_t printed);
};

struct StepMark {
    std::uint32_t line : 16;
    std::uint32_t depth : 14;
    std::uint32_t kindBits : 2;

    [[nodiscard]] StepKind kind() const { return static_cast<StepKind>(kindBits); }
};

/// The program's variables and objects after some number of steps. Copies share the objects that neither changes.
class State {
public:
    /// Applies the next step's events. Throws Malformed. `newNames` collects the names that they define.
    StepMark advance(std::string_view bytes, Delta& delta, std::vector<std::string_view>* newNames = nullptr);

    [[nodiscard]] const std::vector<Frame>& frames() const { return m_frames; }
    [[nodiscard]] const Object* object(ObjectId id) const;
    /// Whether the object is an item of some object.
    [[nodiscard]] bool isHeld(ObjectId id) const { return m_objects[id].holders != 0; }
    [[nodiscard]] bool holdsObjects(ObjectId id) const { return m_objects[id].held != 0; }

    [[nodiscard]] std::size_t steps() const { return m_steps; }
    [[nodiscard]] std::size_t offset() const { return m_offset; }
    [[nodiscard]] std::size_t printed() const { return m_printed; }
    /// Values written before this offset were preloaded.
    [[nodiscard]] std::size_t preloadEnd() const { return m_preloadEnd; }
    /// The memory that one more copy would keep, given that `copiedBytes()` was `copiedBefore` at the last one.
    [[nodiscard]] std::size_t costOfCopy(std::size_t copiedBefore) const;
    [[nodiscard]] std::size_t copiedBytes() const { return m_copiedBytes; }

private:
    struct Slot {
        std::shared_ptr<Object> object;
        std::uint32_t holders = 0;
        std::uint32_t held = 0;
    };

    ValueRef skipValue(ByteReader& in) const;
    VariableKey readKey(ByteReader& in) const;
    ObjectId readLiveObject(ByteReader& in) const;
    void set(VariableKey key, ValueRef value);
    ObjectId create(ByteReader& in);
    void splice(std::string_view bytes, ByteReader& in, ObjectId id, std::size_t start, std::size_t removed);
    void countHolds(std::string_view bytes, ObjectId holder, std::span<const ValueRef> items, int change);

    std::vector<Frame> m_frames{1};
    std::vector<Slot> m_objects;
    std::size_t m_nameCount = 0;
    std::size_t m_steps = 0;
    std::size_t m_offset = 0;
    std::size_t m_printed = 0;
    std::size_t m_preloadEnd = 0;
    std::size_t m_copiedBytes = 0;
};

} // namespace pal::trace
