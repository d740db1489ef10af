#include "core/answer/literal.h"

#include <QRegularExpression>

#include <algorithm>

namespace pal::answer {
namespace {

using Kind = Literal::Kind;

constexpr int maxDepth = 64;

class LiteralReader {
public:
    explicit LiteralReader(QStringView text) : m_rest(text) {}

    std::optional<Literal> whole() {
        auto literal = value(0, false);
        return m_rest.trimmed().isEmpty() ? literal : std::nullopt;
    }

private:
    QChar peek() {
        while (!m_rest.isEmpty() && m_rest[0].isSpace()) {
            m_rest = m_rest.mid(1);
        }
        return m_rest.isEmpty() ? QChar() : m_rest[0];
    }

    bool take(QChar sign) {
        const bool found = peek() == sign;
        m_rest = m_rest.mid(found ? 1 : 0);
        return found;
    }

    std::optional<Literal> value(int depth, bool mayBeKey) {
        const QChar first = peek();
        if (const qsizetype bracket = QStringView(u"[({").indexOf(first); bracket >= 0) {
            take(first);
            return depth < maxDepth ? collection(u"])}"[bracket], depth + 1) : std::nullopt;
        }
        return first == '"' || first == '\'' ? string(first) : bare(mayBeKey);
    }

    std::optional<Literal> collection(QChar closer, int depth) {
        Literal literal{closer == '}' ? Kind::Set : Kind::List};
        bool hasComma = false;
        while (!take(closer)) {
            auto item = value(depth, closer == '}');
            if (item && closer == '}' && take(':')) {
                literal.kind = literal.items.empty() ? Kind::Map : literal.kind;
                literal.items.push_back(std::move(*item));
                item = literal.kind == Kind::Map ? value(depth, false) : std::nullopt;
            } else if (literal.kind == Kind::Map) {
                return std::nullopt;
            }
            if (!item) {
                return std::nullopt;
            }
            literal.items.push_back(std::move(*item));
            hasComma = take(',') || hasComma;
        }
        if (closer == '}' && literal.items.empty()) {
            literal.kind = Kind::Map;
        }
        if (!hasComma && literal.items.size() == 1) {
            return closer == ')' ? literal.items[0] : spreadArray(std::move(literal));
        }
        return literal;
    }

    /// numpy parts its numbers by spaces alone.
    static Literal spreadArray(Literal list) {
        static const QRegularExpression array(R"(^(?:(?:[-+.\de]++|True|False|nan|-?inf)(?: |$))++$)");
        const QString numbers = list.items[0].text.simplified();
        if (numbers.contains(array)) {
            list.items.clear();
            for (const QString& number : numbers.split(' ')) {
                list.items.push_back({Kind::Scalar, number});
            }
        }
        return list;
    }

    std::optional<Literal> string(QChar quote) {
        QString text;
        for (qsizetype i = 1; i < m_rest.size(); ++i) {
            if (m_rest[i] == quote) {
                m_rest = m_rest.mid(i + 1);
                return Literal{Kind::Scalar, text};
            }
            if (m_rest[i] != '\\' || ++i == m_rest.size()) {
                text += m_rest[std::min(i, m_rest.size() - 1)];
            } else if (const int digits = m_rest[i] == 'u' ? 4 : m_rest[i] == 'x' ? 2 : 0; digits > 0) {
                text += QChar(m_rest.mid(i + 1, digits).toUShort(nullptr, 16));
                i += digits;
            } else {
                const qsizetype control = QStringView(u"nrtbf").indexOf(m_rest[i]);
                text += control < 0 ? m_rest[i] : QChar(u"\n\r\t\b\f"[control]);
            }
        }
        return std::nullopt;
    }

    /// Up to the next comma or bracket, but for those of a call such as Fraction(1, 3).
    std::optional<Literal> bare(bool mayBeKey) {
        qsizetype end = 0;
        for (int open = 0; end < m_rest.size(); ++end) {
            const QChar c = m_rest[end];
            if (open == 0 && (QStringView(u",])}").contains(c) || (mayBeKey && c == ':'))) {
                break;
            }
            open += c == '(' ? 1 : c == ')' ? -1 : 0;
        }
        const QString text = m_rest.first(end).trimmed().toString();
        m_rest = m_rest.mid(end);
        return text.isEmpty() ? std::nullopt : std::optional(Literal{Kind::Scalar, text == "None" ? "null" : text});
    }

    QStringView m_rest;
};

} // namespace

std::optional<Literal> parseCollection(const QString& text) {
    QStringView inner = QStringView(text).trimmed();
    for (const QStringView call : {u"array(", u"Matrix(", u"frozenset("}) {
        if (inner.startsWith(call)) {
            inner = inner.mid(call.size() - 1);
        }
    }
    if (inner == u"set()") {
        return Literal{Kind::Set};
    }
    auto literal = LiteralReader(inner).whole();
    return literal && literal->kind != Kind::Scalar ? literal : std::nullopt;
}

std::optional<Literal> parseEnumeration(const QString& text) {
    static const QRegularExpression separator(R"([,;\n] ?(?:and )?| and )");
    Literal list{Kind::List};
    for (const QString& item : text.trimmed().split(separator)) {
        list.items.push_back({Kind::Scalar, item.trimmed()});
    }
    return list.items.size() < 2 ? std::nullopt : std::optional(list);
}

} // namespace pal::answer
