#pragma once

#include "core/explain/reading/units.h"
#include "core/explain/reading/word_list.h"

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
    bool content = false;       ///< It says what is spoken of, as "the", "has" and "many" do not.
    const Unit* unit = nullptr; ///< That it spells.

    [[nodiscard]] bool isDigits() const;
    [[nodiscard]] bool is(const WordList& list) const {
        return list.has(text) || (stem.size() != text.size() && list.has(stem));
    }
};

using Words = std::span<const Word>;
using Stems = std::vector<std::string>;

std::vector<Word> splitWords(QStringView text);

/// The stems in an identifier such as `eggsPerDay` or `eggs_per_day`, in order.
Stems stemsOfName(std::string_view name);

inline bool among(std::string_view word, const WordList& list) {
    return list.has(word);
}
bool hasAny(const Stems& stems, const WordList& list);
bool hasAny(Words words, const WordList& list);
bool hasStem(const Stems& stems, std::string_view stem);
bool hasStem(Words words, std::string_view stem);
bool isContent(std::string_view word);

/// How many of the stems that carry meaning occur in the words.
int overlap(const Stems& stems, Words words);
Stems without(const Stems& stems, const Stems& others);

} // namespace pal::explain
