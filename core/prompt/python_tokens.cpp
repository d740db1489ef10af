#include "core/prompt/python_tokens.h"

#include <algorithm>

namespace pal {
namespace {

using Kind = PythonToken::Kind;

bool isInName(QChar letter) {
    return letter.isLetterOrNumber() || letter.isMark() || letter == '_';
}

bool isQuote(QChar letter) {
    return letter == '"' || letter == '\'';
}

class Scanner {
public:
    Scanner(QStringView text, qsizetype start, QList<PythonToken>& tokens)
        : m_text(text), m_at(start), m_tokens(tokens) {}

    void readAll() {
        while (m_at < m_text.size()) {
            readToken();
        }
    }

private:
    [[nodiscard]] QChar peek(qsizetype ahead = 0) const {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : QChar();
    }

    template <typename Test>
    void skipWhile(const Test& test) {
        m_at = std::find_if_not(m_text.begin() + m_at, m_text.end(), test) - m_text.begin();
    }

    void add(Kind kind, qsizetype start) {
        m_tokens.append({kind, start, m_text.sliced(start, m_at - start).toString()});
    }

    void readToken() {
        const qsizetype start = m_at;
        const QChar letter = peek();
        if (letter == '\\' && peek(1) == '\n') {
            m_at += 2;
        } else if (letter == '#') {
            skipWhile([](QChar next) { return next != '\n'; });
            add(Kind::Comment, start);
        } else if (letter.isDigit()) {
            skipWhile([](QChar next) { return isInName(next) || next == '.'; });
            add(Kind::Number, start);
        } else if (isInName(letter) || isQuote(letter)) {
            static const QStringList prefixes{"", "r", "b", "f", "u", "rb", "br", "rf", "fr"};
            skipWhile(isInName);
            const QStringView word = m_text.sliced(start, m_at - start);
            isQuote(peek()) && prefixes.contains(word, Qt::CaseInsensitive)
                ? readString(start, word.contains('f', Qt::CaseInsensitive))
                : add(Kind::Name, start);
        } else if (letter.isSpace() && letter != '\n') {
            ++m_at;
        } else {
            m_at += peek(1) == '=' && QStringView(u"=!<>:+-*/%&|^@").contains(letter) ? 2 : 1;
            add(letter == '\n' ? Kind::LineEnd : Kind::Sign, start);
        }
    }

    void readString(qsizetype start, bool isFormatted) {
        const QString quote(peek(1) == peek() && peek(2) == peek() ? 3 : 1, peek());
        const qsizetype inside = m_at += quote.size();
        const auto isClosed = [&] { return m_text.sliced(m_at).startsWith(quote); };
        while (m_at < m_text.size() && !isClosed() && (quote.size() == 3 || peek() != '\n')) {
            m_at = std::min(m_text.size(), m_at + (peek() == '\\' ? 2 : 1));
        }
        const QStringView upToClose = m_text.first(m_at);
        m_at += isClosed() ? quote.size() : 0;
        add(Kind::String, start);
        if (isFormatted) {
            Scanner(upToClose, inside, m_tokens).readFields();
        }
    }

    /// A format such as `:{width}.2f` is text with fields, like the string round it.
    void readFields() {
        while (m_at < m_text.size()) {
            if (peek() == '{' && peek(1) != '{') {
                readField();
            } else {
                m_at += peek() == '{' ? 2 : 1;
            }
        }
    }

    void readField() {
        add(Kind::Sign, m_at++);
        for (qsizetype depth = 0; m_at < m_text.size(); readToken()) {
            if (depth <= 0 && (peek() == '}' || peek() == ':' || (peek() == '!' && peek(1) != '='))) {
                break;
            }
            depth += QStringView(u"([{").count(peek()) - QStringView(u")]}").count(peek());
        }
        m_tokens.append({Kind::Sign, m_at, "}"});
    }

    QStringView m_text;
    qsizetype m_at;
    QList<PythonToken>& m_tokens;
};

} // namespace

QList<PythonToken> pythonTokens(const QString& text) {
    QList<PythonToken> tokens;
    Scanner(text, 0, tokens).readAll();
    return tokens;
}

} // namespace pal
