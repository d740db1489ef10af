#include "core/teach/sums/tokens.h"

#include <algorithm>
#include <utility>

namespace pal::sums {
namespace {

using enum Token::Kind;

class Rewriter {
public:
    explicit Rewriter(const Tokens& tokens) : m_in(tokens) { m_out.reserve(tokens.size()); }

    Tokens rewrite() {
        while (m_at < std::ssize(m_in)) {
            const Token& token = m_in(m_at);
            if (token.kind == Equals) {
                addEquals(m_at + 1, token);
            } else if (token.is(Stop, "\n")) {
                readLineEnd();
            } else if (token.kind != Word || !(readEquals() || readOperator() || readUnit())) {
                m_out.push_back(m_in(m_at++));
            }
        }
        return std::move(m_out);
    }

private:
    [[nodiscard]] const Token& last(qsizetype back = 0) const { return m_out(std::ssize(m_out) - 1 - back); }

    [[nodiscard]] bool operandAt(qsizetype at) const {
        at += m_in(at).kind == Open ? 1 : 0;
        at += m_in(at).kind == Open ? 1 : 0;
        return m_in(at).kind == Number;
    }

    void addSpelled(Token::Kind kind, const char* text, qsizetype words) {
        m_out.push_back({kind, text, m_in(m_at).start, m_in(m_at + words - 1).end, false, false, true});
        m_at += words;
    }

    [[nodiscard]] bool hedgeAt(qsizetype at) const {
        return m_in(at).isWord("about approximately approx roughly around nearly almost");
    }

    void addEquals(qsizetype next, Token equals) {
        equals.kind = Equals;
        equals.approximate = equals.approximate || hedgeAt(next);
        m_at = next + (hedgeAt(next) ? 1 : 0);
        m_out.push_back(equals);
    }

    bool readEquals() {
        Token equals = m_in(m_at);
        if (!equals.isWord("is equals makes gives")) {
            return false;
        }
        qsizetype next = m_at + 1;
        equals.approximate = hedgeAt(next);
        next += equals.approximate ? 1 : 0;
        next += m_in(next).isWord("equal") && m_in(next + 1).isWord("to") ? 2 : m_in(next).isWord("us") ? 1 : 0;
        if (!operandAt(next + (m_in(next).isOperator("-") ? 1 : 0))) {
            return false;
        }
        if (last().isWord("which")) {
            m_out.resize(m_out.size() - (last(1).is(Stop, ",") ? 2 : 1));
        }
        equals.spelled = true;
        addEquals(next, equals);
        return true;
    }

    [[nodiscard]] bool followsShare() const {
        return last().percent || last().kind == Close || m_out.fractionAt(std::ssize(m_out) - 3) ||
               (last().kind == Number && (last().text.starts_with("0.") || last().text.starts_with('.')));
    }

    bool readOperator() {
        const Token& word = m_in(m_at);
        const bool twoWords = m_in(m_at + 1).isWord("by of");
        if (!operandAt(m_at + (twoWords ? 2 : 1))) {
            return false;
        }
        if (twoWords) {
            if (word.isWord("multiplied divided") && m_in(m_at + 1).text == "by") {
                addSpelled(Operator, word.text == "divided" ? "/" : "*", 2);
            } else if (word.text == "half" && m_in(m_at + 1).text == "of") {
                addSpelled(Number, "0.5", 1);
            } else {
                return false;
            }
        } else if (word.text == "x" && !(word.glued && m_in(m_at + 1).kind == Open && last().kind == Number)) {
            addSpelled(Operator, "*", 1);
            m_out.back().spelled = false;
        } else if (word.isWord("plus minus times")) {
            addSpelled(Operator, word.text == "plus" ? "+" : word.text == "minus" ? "-" : "*", 1);
        } else if (word.text == "of" && followsShare()) {
            addSpelled(Operator, "of", 1);
        } else {
            return false;
        }
        return true;
    }

    /// A letter alone is a variable, unless it is a word or a unit.
    bool readUnit() {
        const Token& word = m_in(m_at);
        if (word.text == "percent" && last().kind == Number) {
            m_out.back().percent = true;
            m_out.back().end = m_in(m_at++).end;
            return true;
        }
        const bool isClock = word.isWord("am pm o'clock o?clock") ||
                             (word.isWord("a p") && m_in(m_at + 1).is(Stop, ".") && m_in(m_at + 2).isWord("m"));
        if (isClock || (word.text.size() == 1 && !word.isWord("a i g m l h s k r"))) {
            addSpelled(Unknown, "", 1);
            return true;
        }
        return false;
    }

    /// How many tokens name what the line from `first` works out, as in "Total cost = ..."; 0 if none do.
    [[nodiscard]] qsizetype labelAt(qsizetype first) const {
        qsizetype end = first;
        while (m_in(end).kind == Word) {
            ++end;
        }
        return m_in(end).kind == Equals ? end - first : 0;
    }

    /// A line goes on if it ends in a sign, or if the next starts with "=" or with the same label.
    void readLineEnd() {
        const Token& end = m_in(m_at);
        while (m_at < std::ssize(m_in) && m_in(m_at).is(Stop, "\n")) {
            ++m_at;
        }
        const qsizetype before = std::exchange(m_lineStart, m_at);
        const qsizetype label = labelAt(m_at);
        const bool repeats = label > 0 && label == labelAt(before) && last().kind != Stop &&
                             std::ranges::equal(m_in.begin() + m_at, m_in.begin() + m_at + label, m_in.begin() + before,
                                                m_in.begin() + before + label, {}, &Token::text, &Token::text);
        if (repeats) {
            m_at += label;
        } else if (m_in(m_at).kind != Equals && last().kind != Equals && !last().isOperator("+ - /")) {
            m_out.push_back(end);
        }
    }

    const Tokens& m_in;
    Tokens m_out;
    qsizetype m_at = 0;
    qsizetype m_lineStart = 0;
};

} // namespace

Tokens withSignsForWords(const Tokens& tokens) {
    return Rewriter(tokens).rewrite();
}

} // namespace pal::sums
