#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string_view>

namespace pal::trace {

/// Appends to a buffer of fixed size, and throws std::length_error when it is full.
class ByteWriter {
public:
    explicit ByteWriter(std::span<char> buffer) : m_buffer(buffer) {}

    template <typename Enum>
    void code(Enum value) {
        number(static_cast<std::uint8_t>(value));
    }

    [[gnu::always_inline]] void number(std::uint64_t value) {
        char* out = roomFor(10);
        for (; value >= 0x80; value >>= 7) {
            *out++ = static_cast<char>(value | 0x80);
        }
        *out++ = static_cast<char>(value);
        m_size = static_cast<std::size_t>(out - m_buffer.data());
    }

    void integer(std::int64_t value) {
        number((static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63));
    }

    void real(double value) { raw(&value, sizeof value); }

    void text(std::string_view value) {
        number(value.size());
        raw(value.data(), value.size());
    }

    [[nodiscard]] std::size_t size() const { return m_size; }

private:
    [[noreturn, gnu::noinline]] static void overflow() { throw std::length_error("the trace is full"); }

    char* roomFor(std::size_t count) {
        if (count > m_buffer.size() - m_size) [[unlikely]] {
            overflow();
        }
        return m_buffer.data() + m_size;
    }

    void raw(const void* data, std::size_t count) {
        if (count != 0) {
            std::memcpy(roomFor(count), data, count);
            m_size += count;
        }
    }

    std::span<char> m_buffer;
    std::size_t m_size = 0;
};

struct Malformed : std::runtime_error {
    Malformed() : std::runtime_error("malformed trace") {}

    [[noreturn, gnu::noinline]] static void raise() { throw Malformed(); }
};

inline void require(bool condition) {
    if (!condition) [[unlikely]] {
        Malformed::raise();
    }
}

/// Reads what ByteWriter wrote, trusting none of it: anything out of range throws Malformed.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::size_t offset = 0) : m_bytes(bytes), m_offset(offset) {}

    template <typename Enum>
    Enum code(Enum last) {
        return static_cast<Enum>(below(static_cast<std::size_t>(last) + 1));
    }

    [[gnu::always_inline]] std::uint64_t number() {
        if (!atEnd() && static_cast<std::uint8_t>(m_bytes[m_offset]) < 0x80) [[likely]] {
            return static_cast<std::uint8_t>(m_bytes[m_offset++]);
        }
        std::uint64_t value = 0;
        for (int shift = 0;; shift += 7) {
            require(shift < 64 && !atEnd());
            const auto byte = static_cast<std::uint8_t>(m_bytes[m_offset++]);
            value |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
            if (byte < 0x80) {
                return value;
            }
        }
    }

    std::uint32_t below(std::size_t bound) {
        const std::uint64_t value = number();
        require(value < bound);
        return static_cast<std::uint32_t>(value);
    }

    std::int64_t integer() {
        const std::uint64_t zigzag = number();
        return static_cast<std::int64_t>((zigzag >> 1) ^ (0 - (zigzag & 1)));
    }

    double real() {
        double value = 0;
        std::memcpy(&value, raw(sizeof value).data(), sizeof value);
        return value;
    }

    std::string_view text() { return raw(number()); }

    [[nodiscard]] std::size_t offset() const { return m_offset; }
    [[nodiscard]] std::size_t remaining() const { return m_bytes.size() - m_offset; }
    [[nodiscard]] bool atEnd() const { return m_offset >= m_bytes.size(); }

private:
    std::string_view raw(std::uint64_t count) {
        require(count <= remaining());
        m_offset += count;
        return m_bytes.substr(m_offset - count, count);
    }

    std::string_view m_bytes;
    std::size_t m_offset;
};

} // namespace pal::trace
