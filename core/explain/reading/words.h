#pragma once

#include <QString>

#include <span>
#include <string>
#include <vector>

namespace pal::explain {

/// A word, a number in digits, or one of the signs that go with numbers.
struct Word {
    std::string text; ///< In lower case.
    std::string stem;
    qsizetype start = 0;
    qsizetype end = 0;
    int sentence = 0;
    int clause = 0;
    bool capital = false;
    bool content = false; ///< It says what is spoken of, as "the", "has" and "many" do not.

    [[nodiscard]] bool isDigits() const;
    /// `list` is words with spaces between them.
    [[nodiscard]] bool is(std::string_view list) const;
};

using Words = std::span<const Word>;
using Stems = std::vector<std::string>;

std::vector<Word> splitWords(QStringView text);

/// The stems in an identifier such as `eggsPerDay` or `eggs_per_day`, in order.
Stems stemsOfName(std::string_view name);

/// Whether the word is in a list of words with spaces between them.
bool among(std::string_view word, std::string_view list);
bool hasAny(const Stems& stems, std::string_view list);
bool hasAny(Words words, std::string_view list);
bool hasStem(const Stems& stems, std::string_view stem);
bool hasStem(Words words, std::string_view stem);
bool isContent(std::string_view word);

/// How many of the stems that carry meaning occur in the words.
int overlap(const Stems& stems, Words words);
Stems without(const Stems& stems, const Stems& others);

} // namespace pal::explain
