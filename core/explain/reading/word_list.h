#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace pal::explain {

/// Words with spaces between them. Nearly every look-up misses, so the compiler makes a filter that says so at once.
class WordList {
public:
    template <std::size_t size>
    consteval WordList(const char (&words)[size]) : m_words(words) { // NOLINT: a literal converts by itself.
        for (std::size_t at = 0, end = 0; at < m_words.size(); at = end + 1) {
            for (end = at; end < m_words.size() && m_words[end] != ' ';) {
                ++end;
            }
            const std::size_t slot = slotOf(m_words.substr(at, end - at));
            m_filter[slot / 64] |= std::uint64_t{1} << (slot % 64);
        }
    }

    /// A list that is chosen as the program runs has no filter.
    template <std::convertible_to<std::string_view> Text>
        requires(!std::is_array_v<Text>)
    WordList(const Text& words) : m_words(words) { // NOLINT: so does a string.
        m_filter.fill(~std::uint64_t{0});
    }

    [[nodiscard]] bool has(std::string_view word) const {
        if (word.empty()) {
            return false;
        }
        const std::size_t slot = slotOf(word);
        return ((m_filter[slot / 64] >> (slot % 64)) & 1) != 0 && spells(word);
    }

private:
    static constexpr std::size_t slotOf(std::string_view word) {
        const auto code = [](char letter) { return std::size_t{static_cast<unsigned char>(letter)}; };
        return (code(word.front()) * 37 + code(word.back()) * 11 + word.size() * 83) % 256;
    }

    [[nodiscard]] bool spells(std::string_view word) const;

    std::string_view m_words;
    std::array<std::uint64_t, 4> m_filter{};
};

} // namespace pal::explain
