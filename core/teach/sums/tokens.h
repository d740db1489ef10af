#pragma once

#include <QStringView>

#include <string>
#include <vector>

namespace pal::sums {

struct Token {
    enum class Kind : std::uint8_t {
        Number,   ///< Its text is digits, and perhaps a point.
        Operator, ///< One of + - * / ^.
        Open,
        Close,
        Equals,
        Word,    ///< In lower case.
        Stop,    ///< Punctuation, or the end of a line.
        Unknown, ///< Mathematics that is not arithmetic: a variable, a root, a time of day.
    };

    Kind kind = Kind::Stop;
    std::string text;
    qsizetype start = 0;
    qsizetype end = 0;
    bool glued = false; ///< No space stands before it.
    bool capital = false;
    bool spelled = false; ///< A sign in words: "times", "is".
    bool approximate = false;
    bool money = false;
    bool percent = false;
    bool grouped = false; ///< Its thousands are set apart.

    [[nodiscard]] bool is(Kind wanted, std::string_view list) const;
    [[nodiscard]] bool isWord(std::string_view list) const { return is(Kind::Word, list); }
    [[nodiscard]] bool isOperator(std::string_view list) const { return is(Kind::Operator, list); }
    [[nodiscard]] bool isWhole() const { return kind == Kind::Number && text.find('.') == std::string::npos; }
};

class Tokens : public std::vector<Token> {
public:
    /// A stop past either end.
    [[nodiscard]] const Token& operator()(qsizetype index) const;
    /// Whether a slash with no space around it joins the number at `index` to another.
    [[nodiscard]] bool fractionAt(qsizetype index) const;
};

struct Lexed {
    Tokens prose;
    Tokens notes; ///< What stands in GSM8K's <<...>>, with a stop after each.
};

/// Reads plain text, Markdown and LaTeX alike, and drops what only sets type.
Lexed lex(QStringView text);

/// Makes signs of the words that stand for them, and joins a calculation that goes on in the next line.
Tokens withSignsForWords(const Tokens& tokens);

} // namespace pal::sums
