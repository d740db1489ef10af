#include "core/trace/state.h"

#include <algorithm>

namespace pal::trace {

Value readValue(ByteReader& in, std::size_t nameCount, std::size_t objectCount) {
    Value value{.tag = in.code(Tag::Object)};
    switch (value.tag) {
    case Tag::Int:
        value.integer = in.integer();
        break;
    case Tag::Float:
        value.real = in.real();
        break;
    case Tag::Text:
        value.id = in.below(nameCount);
        value.leftOut = in.number();
        value.text = in.text();
        break;
    case Tag::Field:
        value.id = in.below(nameCount);
        break;
    case Tag::Object:
        value.id = in.below(objectCount);
        break;
    default:
        break;
    }
    return value;
}

const Variable* Frame::find(NameId name) const {
    const auto found = std::ranges::find(variables, name, &Variable::name);
    return found == variables.end() ? nullptr : &*found;
}

void Delta::reset(std::size_t offset, std::size_t printed) {
    assigned.clear();
    deleted.clear();
    created.clear();
    mutated.clear();
    returned.reset();
    raised.reset();
    startOffset = offset;
    printedBefore = printed;
}

// Most steps are a few bytes, which take less time to read than a call does to make.
[[gnu::flatten]] StepMark State::advance(std::string_view bytes, Delta& delta,
                                         std::vector<std::string_view>* newNames) {
    delta.reset(m_offset, m_printed);
    ByteReader in(bytes, m_offset);
    while (true) {
        const std::uint32_t code = in.below(stepCode(maxLine + 1, StepKind::Line));
        switch (const auto op = static_cast<Op>(std::min(code, stepCode(0, StepKind::Line)))) {
        case Op::Name:
            if (const std::string_view name = in.text(); newNames != nullptr) {
                newNames->push_back(name);
            }
            require(++m_nameCount <= maxObjects);
            break;
        case Op::Enter:
            require(m_frames.size() <= maxDepth);
            m_frames.push_back({.function = in.below(m_nameCount)});
            break;
        case Op::Leave:
            require(m_frames.size() > 1);
            m_frames.pop_back();
            break;
        case Op::Set:
        case Op::SetIn: {
            const auto top = static_cast<std::uint32_t>(m_frames.size() - 1);
            const VariableKey key = op == Op::Set ? VariableKey{top, in.below(m_nameCount)} : readKey(in);
            set(key, skipValue(in));
            delta.assigned.push_back(key);
            break;
        }
        case Op::Unset: {
            const VariableKey key = readKey(in);
            std::erase_if(m_frames[key.depth].variables, [&](Variable each) { return each.name == key.name; });
            delta.deleted.push_back(key);
            break;
        }
        case Op::New:
            delta.created.push_back(create(in));
            break;
        case Op::Fill:
            splice(bytes, in, readLiveObject(in), 0, 0);
            break;
        case Op::Splice: {
            const ObjectId id = readLiveObject(in);
            const std::size_t size = object(id)->items.size();
            const std::size_t start = in.below(size + 1);
            splice(bytes, in, id, start, in.below(size - start + 1));
            delta.mutated.push_back(id);
            break;
        }
        case Op::Drop: {
            const ObjectId id = readLiveObject(in);
            countHolds(bytes, id, object(id)->items, -1);
            m_objects[id].object.reset();
            break;
        }
        case Op::Output:
            m_printed = std::max<std::size_t>(m_printed, in.below(UINT32_MAX));
            break;
        case Op::Return:
            delta.returned = skipValue(in);
            break;
        case Op::Raise:
            delta.raised = skipValue(in);
            break;
        case Op::Begin:
            m_preloadEnd = in.offset();
            delta.reset(m_preloadEnd, m_printed);
            break;
        case Op::Step: {
            const std::uint32_t packed = code - stepCode(0, StepKind::Line);
            require((packed & 3) <= static_cast<std::uint32_t>(StepKind::Resume) && m_nameCount > 0);
            m_frames.back().line = static_cast<int>(packed >> 2);
            m_offset = in.offset();
            ++m_steps;
            return {packed >> 2, static_cast<std::uint32_t>(m_frames.size() - 1), packed & 3};
        }
        }
    }
}

const Object* State::object(ObjectId id) const {
    return id < m_objects.size() ? m_objects[id].object.get() : nullptr;
}

std::size_t State::costOfCopy(std::size_t copiedBefore) const {
    std::size_t cost = m_objects.size() * sizeof(Slot) + m_copiedBytes - copiedBefore;
    for (const Frame& frame : m_frames) {
        cost += sizeof frame + frame.variables.size() * sizeof(Variable);
    }
    return cost;
}

ValueRef State::skipValue(ByteReader& in) const {
    const auto at = static_cast<ValueRef>(in.offset());
    readValue(in, m_nameCount, m_objects.size());
    return at;
}

VariableKey State::readKey(ByteReader& in) const {
    const std::uint32_t depth = in.below(m_frames.size());
    return {depth, in.below(m_nameCount)};
}

ObjectId State::readLiveObject(ByteReader& in) const {
    const ObjectId id = in.below(m_objects.size());
    require(object(id) != nullptr);
    return id;
}

void State::set(VariableKey key, ValueRef value) {
    auto& variables = m_frames[key.depth].variables;
    if (const auto found = std::ranges::find(variables, key.name, &Variable::name); found != variables.end()) {
        found->value = value;
    } else {
        variables.push_back({key.name, value});
    }
}

ObjectId State::create(ByteReader& in) {
    const ObjectId id = in.below(std::min(m_objects.size() + 1, maxObjects));
    auto created = std::make_shared<Object>();
    created->kind = in.code(ObjectKind::Foreign);
    created->type = in.below(m_nameCount);
    created->opening = in.below(m_nameCount);
    created->closing = in.below(m_nameCount);
    m_objects.resize(std::max<std::size_t>(m_objects.size(), id + 1));
    m_objects[id] = {.object = std::move(created)};
    return id;
}

void State::splice(std::string_view bytes, ByteReader& in, ObjectId id, std::size_t start, std::size_t removed) {
    auto& shared = m_objects[id].object;
    if (shared.use_count() > 1) {
        shared = std::make_shared<Object>(*shared);
        m_copiedBytes += sizeof(Object) + shared->items.size() * sizeof(ValueRef);
    }
    auto& items = shared->items;
    const std::size_t count = in.below(in.remaining() + 1);
    if (holdsObjects(id)) {
        countHolds(bytes, id, std::span(items).subspan(start, removed), -1);
    }
    const auto first = items.begin() + static_cast<std::ptrdiff_t>(start);
    if (count > removed) {
        items.insert(first, count - removed, 0);
    } else {
        items.erase(first, first + static_cast<std::ptrdiff_t>(removed - count));
    }
    const auto added = std::span(items).subspan(start, count);
    std::ranges::generate(added, [&] { return skipValue(in); });
    countHolds(bytes, id, added, +1);
}

void State::countHolds(std::string_view bytes, ObjectId holder, std::span<const ValueRef> items, int change) {
    for (const ValueRef item : items) {
        if (static_cast<Tag>(bytes[item]) == Tag::Object) {
            m_objects[ByteReader(bytes, item + 1).number()].holders += static_cast<std::uint32_t>(change);
            m_objects[holder].held += static_cast<std::uint32_t>(change);
        }
    }
}

} // namespace pal::trace
