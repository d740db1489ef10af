#include "core/trace/repr.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace pal::trace {
namespace {

constexpr std::size_t maxNesting = 40;

void appendFloat(std::string& out, double value) {
    if (std::isnan(value)) {
        out += "nan";
        return;
    }
    const double size = std::abs(value);
    const bool plain = size == 0 || (size >= 1e-4 && size < 1e16);
    std::array<char, 40> buffer{};
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    const std::string_view text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, format).ptr);
    out += text;
    if (plain && text.find('.') == std::string_view::npos) {
        out += ".0";
    }
}

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

class ReprWriter {
public:
    ReprWriter(const Cursor& cursor, std::size_t room) : m_cursor(cursor), m_trace(cursor.trace()), m_room(room) {}

    void write(ValueRef ref) {
        const Value value = m_trace.value(ref);
        switch (value.tag) {
        case Tag::None:
            out += "None";
            break;
        case Tag::False:
            out += "False";
            break;
        case Tag::True:
            out += "True";
            break;
        case Tag::Int:
            out += std::to_string(value.integer);
            break;
        case Tag::Float:
            appendFloat(out, value.real);
            break;
        case Tag::Text:
            writeText(value.text, value.leftOut);
            break;
        case Tag::Field:
            writeText(m_trace.name(value.id), 0);
            break;
        case Tag::Object:
            if (const Object* object = m_cursor.state().object(value.id)) {
                writeObject(*object);
            }
            break;
        }
    }

    std::string out;

private:
    void writeText(std::string_view text, std::uint64_t leftOut) {
        out += shortened(text, leftOut, m_room - std::min(m_room, out.size()));
    }

    void writeObject(const Object& object) {
        const std::string_view opening = m_trace.name(object.opening);
        if (object.items.empty() && (object.kind == ObjectKind::Set || opening == "Counter({")) {
            writeText(m_trace.name(object.type), 0);
            out += "()";
            return;
        }
        writeText(opening, 0);
        if (m_open.size() >= maxNesting || std::ranges::find(m_open, &object) != m_open.end()) {
            out += "...";
        } else {
            m_open.push_back(&object);
            writeItems(object);
            m_open.pop_back();
        }
        writeText(m_trace.name(object.closing), 0);
    }

    void writeItems(const Object& object) {
        const std::size_t stride = object.isKeyed() ? 2 : 1;
        const std::size_t count = object.items.size() / stride;
        for (std::size_t index = 0; index < count; ++index) {
            out += index == 0 ? "" : ", ";
            if (out.size() >= m_room && object.kind != ObjectKind::Foreign) {
                out += "… " + withSeparators(count - index) + " more";
                return;
            }
            write(object.items[index * stride]);
            if (object.isKeyed()) {
                out += object.kind == ObjectKind::Dict ? ": " : "=";
                write(object.items[index * stride + 1]);
            }
            if (object.kind == ObjectKind::Foreign) {
                return;
            }
        }
        out += object.kind == ObjectKind::Tuple && count == 1 ? "," : "";
    }

    const Cursor& m_cursor;
    const Trace& m_trace;
    std::size_t m_room;
    std::vector<const Object*> m_open;
};

} // namespace

std::string repr(const Cursor& cursor, ValueRef ref, std::size_t room) {
    ReprWriter writer(cursor, room);
    writer.write(ref);
    return std::move(writer.out);
}

std::string shortened(std::string_view text, std::uint64_t leftOut, std::size_t room) {
    // Cutting off less than the note would take helps nobody.
    constexpr std::size_t slack = 24;
    const CutText cut =
        cutText(text, text.size() <= std::max(slack, room) + slack ? text.size() : std::max(slack, room));
    leftOut += cut.leftOut;
    return std::string(cut.kept) + (leftOut == 0 ? "" : "… " + withSeparators(leftOut) + " more characters");
}

CutText cutText(std::string_view text, std::size_t bytes) {
    std::size_t kept = std::min(bytes, text.size());
    while (kept < text.size() && continuesCharacter(text[kept])) {
        ++kept;
    }
    return {text.substr(0, kept),
            static_cast<std::uint64_t>(std::ranges::count_if(text.substr(kept), std::not_fn(continuesCharacter)))};
}

std::string_view typeName(const Cursor& cursor, ValueRef ref) {
    const Value value = cursor.trace().value(ref);
    switch (value.tag) {
    case Tag::False:
    case Tag::True:
        return "bool";
    case Tag::Int:
        return "int";
    case Tag::Float:
        return "float";
    case Tag::Text:
        return cursor.trace().name(value.id);
    default:
        const Object* object = cursor.objectAt(ref);
        return object == nullptr ? "" : cursor.trace().name(object->type);
    }
}

std::string withSeparators(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t at = text.size(); at > 3; at -= 3) {
        text.insert(at - 3, 1, ',');
    }
    return text;
}

} // namespace pal::trace
