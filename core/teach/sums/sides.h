#pragma once

#include "core/teach/sums/tokens.h"

#include <QString>

#include <gmpxx.h>
#include <span>

namespace pal::sums {

/// A number, a sign or a bracket, with the words that follow it.
struct Item {
    qsizetype index = 0;
    const Token* token = nullptr;
    std::span<const Token> unit;

    /// A million for "3 million"; 1 without such a word.
    [[nodiscard]] long scale() const;
};

/// As much arithmetic as stands together: one side of an equation, perhaps.
struct Side {
    const Tokens* tokens = nullptr;
    std::vector<Item> items;
    qsizetype end = 0; ///< The token after its last unit.

    [[nodiscard]] qsizetype first() const { return items.front().index; }
    [[nodiscard]] const Token& before(qsizetype back = 0) const { return (*tokens)(first() - 1 - back); }
    [[nodiscard]] const Token& after(qsizetype ahead = 0) const { return (*tokens)(end + ahead); }
    [[nodiscard]] const Token& lastToken() const { return *items.back().token; }

    /// One number, perhaps negative or mixed, with nothing to work out.
    [[nodiscard]] bool isLone() const;
    [[nodiscard]] bool isFraction() const { return items.size() == 3 && tokens->fractionAt(first()); }
    [[nodiscard]] bool has(bool Token::* flag) const;
    [[nodiscard]] bool hasOperator(std::string_view list) const;
    /// Its first number alone, or its first fraction.
    [[nodiscard]] Side lead() const;

    /// What it may come to, the likeliest first: a percent sign and "million" are factors or mere units, and 6 / 2/3
    /// divides by a fraction or twice. Empty if it cannot be worked out.
    [[nodiscard]] std::vector<mpq_class> values() const;
    /// Without units: "3 × (4 + 1)".
    [[nodiscard]] QString text() const;
};

/// They point into the tokens.
std::vector<Side> readSides(const Tokens& tokens);

/// With a comma between the thousands.
QString groupedDigits(QString number);

} // namespace pal::sums
