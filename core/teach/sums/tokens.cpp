#include "core/teach/sums/tokens.h"

#include "core/explain/reading/words.h"

#include <QStringList>

#include <algorithm>
#include <utility>

namespace pal::sums {
namespace {

using enum Token::Kind;
using explain::among;

constexpr qsizetype maxDigits = 100;
constexpr qsizetype maxNoteLength = 300;

bool isDigit(QChar letter) {
    return letter >= '0' && letter <= '9';
}

class Lexer {
public:
    Lexer(QStringView text, qsizetype from, Tokens& tokens, Tokens* notes)
        : m_text(text), m_at(from), m_tokens(tokens), m_notes(notes) {}

    void readAll() {
        if (m_at == 0) {
            skipListMark();
        }
        while (m_at < m_text.size()) {
            m_start = m_at;
            readOne();
        }
    }

private:
    /// What a LaTeX brace opened.
    struct Brace {
        enum class Role : std::uint8_t { Type, Group, Numerator, Denominator } role = Role::Type;
        std::size_t open = 0;
        bool wrapped = false; ///< The whole fraction stands in brackets.
    };

    [[nodiscard]] QChar peek(qsizetype ahead = 0) const {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : QChar();
    }

    [[nodiscard]] const Token& last() const { return m_tokens(std::ssize(m_tokens) - 1); }

    bool take(QStringView wanted) {
        const bool found = m_text.sliced(m_at).startsWith(wanted);
        m_at += found ? wanted.size() : 0;
        return found;
    }

    template <typename Test>
    QStringView takeWhile(Test test) {
        const qsizetype from = m_at;
        while (m_at < m_text.size() && test(peek())) {
            ++m_at;
        }
        return m_text.sliced(from, m_at - from);
    }

    Token& add(Token::Kind kind, std::string text = {}) {
        const qsizetype currency = std::exchange(m_currency, -1);
        const bool money = kind == Number && currency >= 0;
        return m_tokens.emplace_back(Token{.kind = kind,
                                           .text = std::move(text),
                                           .start = money ? currency : m_start,
                                           .end = m_at,
                                           .glued = !std::exchange(m_spaced, false),
                                           .money = money});
    }

    void readOne() {
        const QChar letter = peek();
        if (letter == '\n') {
            ++m_at;
            add(Stop, "\n");
            skipListMark();
        } else if (letter.isSpace() || letter == '~' || letter == '&') {
            ++m_at;
            m_spaced = true;
        } else if (isDigit(letter) ||
                   (letter == '.' && isDigit(peek(1)) && !(last().end == m_at && last().kind == Word))) {
            readNumber();
        } else if (letter.isLetter()) {
            readWord();
        } else if (letter.category() == QChar::Symbol_Currency && letter != u'¢') {
            ++m_at;
            m_currency = m_start;
        } else if (letter.category() == QChar::Number_Other) {
            readSmallDigits();
        } else if (!readNote()) {
            ++m_at;
            readSign(letter);
        }
    }

    void skipListMark() {
        takeWhile([](QChar letter) { return letter == ' ' || letter == '\t' || letter == '>'; });
        m_start = m_at;
        const qsizetype digits = isDigit(peek()) ? (isDigit(peek(1)) ? 2 : 1) : 0;
        if (QStringView(digits > 0 ? u".)" : u"-*•").contains(peek(digits)) && peek(digits + 1) == ' ') {
            m_at += digits + 1;
            add(Stop, m_text[m_start] == '-' ? "-" : "item");
        }
        m_spaced = true;
    }

    bool readNote() {
        if (m_notes == nullptr || peek() != '<' || peek(1) != '<') {
            return false;
        }
        const qsizetype length = m_text.mid(m_at, maxNoteLength).indexOf(u">>");
        if (length < 0) {
            return false;
        }
        Lexer(m_text.first(m_at + length), m_at + 2, *m_notes, nullptr).readAll();
        m_notes->emplace_back();
        m_at += length + 2;
        return true;
    }

    bool takeGroupMark() {
        static constexpr QStringView marks[] = {u",", u"{,}", u",\\!", u"\\,", u"\u202f", u"\u2009", u"\u00a0"};
        for (const QStringView mark : marks) {
            const qsizetype size = mark.size();
            if (peek() == mark[0] && isDigit(peek(size)) && isDigit(peek(size + 1)) && isDigit(peek(size + 2)) &&
                !isDigit(peek(size + 3)) && take(mark)) {
                return true;
            }
        }
        // A plain space joins digits only where they could hardly be two numbers.
        return (peek(1) == '0' || m_currency >= 0) && isDigit(peek(1)) && isDigit(peek(2)) && isDigit(peek(3)) &&
               !isDigit(peek(4)) && take(u" ");
    }

    void readNumber() {
        QString digits = takeWhile(isDigit).toString();
        bool grouped = false;
        while ((grouped || digits.size() <= 3) && takeGroupMark()) {
            grouped = true;
            digits += takeWhile(isDigit);
        }
        if (peek() == '.' && isDigit(peek(1))) {
            ++m_at;
            digits += '.' + takeWhile(isDigit).toString();
            static_cast<void>(take(u"...") || take(u"…"));
        }
        // A time of day, a ratio, a version, a decimal comma; or a part of a date, such as 05 or 4/30/2021.
        const bool goesOn = QStringView(u":.,'").contains(peek()) && isDigit(peek(1));
        const bool padded = digits.size() > 1 && digits[0] == '0' && digits[1] != '.';
        const qsizetype size = std::ssize(m_tokens);
        const bool endsDate = digits.size() == 4 && !grouped && !m_spaced && last().isOperator("/") && last().glued &&
                              m_tokens.fractionAt(size - 4) && m_tokens(size - 2).text.size() <= 2;
        if (goesOn || padded || endsDate || digits.size() > maxDigits) {
            while (QStringView(u":.,'").contains(peek()) && isDigit(peek(1))) {
                ++m_at;
                takeWhile(isDigit);
            }
            add(Unknown);
            return;
        }
        add(Number, digits.toStdString()).grouped = grouped;
    }

    /// Raised digits, and fractions such as ½.
    void readSmallDigits() {
        const QChar letter = peek();
        if (letter.decompositionTag() == QChar::Super) {
            std::string digits;
            for (const QChar digit :
                 takeWhile([](QChar c) { return c.decompositionTag() == QChar::Super && c.isNumber(); })) {
                digits += static_cast<char>('0' + digit.digitValue());
            }
            if (last().kind != Word) {
                add(Operator, "^");
                add(Number, digits);
            }
            return;
        }
        ++m_at;
        const QStringList parts = letter.decomposition().split(u'⁄', Qt::SkipEmptyParts);
        if (parts.size() != 2) {
            add(Unknown);
            return;
        }
        add(Number, parts[0].toStdString());
        add(Operator, "/");
        add(Number, parts[1].toStdString());
    }

    void readWord() {
        std::string word;
        // In 3x4 and 3 R2, the letter stands alone. In day1 and t-shirt, all is one word.
        const bool alone = QStringView(u"xXrR").contains(peek()) && isDigit(peek(1));
        do {
            word += peek().unicode() < 128 ? peek().toLower().toLatin1() : '?';
            ++m_at;
        } while (!alone && (peek().isLetter() || isDigit(peek()) || (peek() == '_' && peek(1).isLetterOrNumber()) ||
                            (QStringView(u"'’").contains(peek()) && peek(1).isLetter()) ||
                            (peek() == '-' && peek(1).isLetter() && peek(2).isLetter())));
        const bool called = peek() == '(' && word != "x";
        const bool shortened = word.size() <= 3 && peek() == '.' && peek(1) == ' ' &&
                               (peek(2).isLower() || QStringView(u"+*/=×").contains(peek(2)));
        add(called ? Unknown : Word, std::move(word)).capital = m_text[m_start].isUpper();
        m_at += shortened ? 1 : 0;
    }

    void readSign(QChar sign) {
        switch (sign.unicode()) {
        case '+':
            add(Operator, "+");
            break;
        case '-':
        case u'−':
        case u'–':
            readDash();
            break;
        case '*':
            readStars();
            break;
        case u'×':
        case u'·':
        case u'⋅':
        case u'∗':
            add(Operator, "*");
            break;
        case '/':
        case u'⁄':
            add(Operator, "/");
            break;
        case u'÷':
            add(Operator, "/").glued = false;
            break;
        case '^':
            readCaret();
            break;
        case '(':
        case '[':
            add(Open);
            break;
        case ')':
        case ']':
            add(Close);
            break;
        case '{':
            openBrace(last().isOperator("^") || last().kind == Unknown ? Brace::Role::Group : Brace::Role::Type);
            break;
        case '}':
            closeBrace();
            break;
        case '=':
            takeWhile([](QChar letter) { return letter == '='; });
            add(take(u">") ? Stop : Equals);
            break;
        case u'≈':
            add(Equals).approximate = true;
            break;
        case '%':
            readPercent();
            break;
        case u'¢':
            add(Word, "cents");
            break;
        case u'°':
            add(Word, "degrees");
            break;
        case '\\':
            readCommand();
            break;
        case ':':
            add(m_spaced && last().kind == Number ? Unknown : Stop, ":");
            break;
        case '!':
            add(take(u"=") ? Unknown : Stop);
            break;
        case '|': // A table's rule, or the sign of an absolute value.
            add(m_spaced && (peek().isNull() || peek().isSpace()) ? Stop : Unknown);
            break;
        case '_':
        case '`':
            break;
        default:
            add((sign.isPunct() && sign != '@') || sign == u'→' ? Stop : Unknown, std::string(1, sign.toLatin1()));
        }
    }

    void readDash() {
        if (peek() == '-' || peek() == '>') {
            takeWhile([](QChar letter) { return letter == '-' || letter == '>'; });
            add(Stop);
        } else if (m_spaced || last().kind != Number || !peek().isLetter() || !peek(1).isLetter()) { // Not "8-hour".
            add(Operator, "-");
        }
    }

    /// Two or more are emphasis, unless they stand between numbers.
    void readStars() {
        const qsizetype more = takeWhile([](QChar letter) { return letter == '*'; }).size();
        if (more == 0) {
            add(Operator, "*");
        } else if (more == 1 && (last().kind == Number || last().kind == Close) && isDigit(peek(m_spaced ? 1 : 0))) {
            add(Operator, "^");
        }
    }

    /// The power of a unit is a part of its name.
    void readCaret() {
        if (take(u"\\circ") || take(u"{\\circ}")) {
            add(Word, "degrees");
        } else if (last().kind != Word || last().text.size() == 1 ||
                   !(take(u"2") || take(u"3") || take(u"{2}") || take(u"{3}"))) {
            add(Operator, "^");
        }
    }

    void readPercent() {
        if (last().kind != Number || last().percent) {
            add(Unknown);
            return;
        }
        m_tokens.back().percent = true;
        m_tokens.back().end = m_at;
    }

    void readCommand() {
        const std::string name = takeWhile([](QChar letter) { return letter.isLetter(); }).toString().toStdString();
        if (name.empty()) {
            if (take(u"\\")) {
                add(Stop, "\n");
            } else if (QStringView(u"()[],;:! ").contains(peek())) {
                m_spaced = m_spaced || peek() != '!';
                ++m_at;
            }
        } else if (among(name, "times cdot ast div")) {
            add(Operator, name == "div" ? "/" : "*").glued = false;
        } else if (name == "approx") {
            add(Equals).approximate = true;
        } else if (among(name, "frac dfrac tfrac") && take(u"{")) {
            const bool wrapped = last().isOperator("/ ^");
            if (wrapped) {
                add(Open);
            }
            openBrace(Brace::Role::Numerator, wrapped);
        } else if (among(name, "begin end") && take(u"{")) {
            takeWhile([](QChar letter) { return letter.isLetter() || letter == '*'; });
            take(u"}");
            add(Stop, "\n");
        } else if (among(name, "implies Rightarrow rightarrow Longrightarrow to quad qquad therefore")) {
            add(Stop, "\n");
        } else if (among(name, "text textbf textit textrm mathrm mathbf mbox boxed fbox underline")) {
            m_spaced = m_spaced || name.starts_with("text");
            if (take(u"{")) {
                openBrace(Brace::Role::Type);
            }
        } else if (!among(name, "left right big Big bigl bigr displaystyle")) {
            add(Unknown);
        }
    }

    void openBrace(Brace::Role role, bool wrapped = false) {
        m_braces.push_back({role, m_tokens.size(), wrapped});
        if (role != Brace::Role::Type) {
            add(Open);
        }
    }

    void closeBrace() {
        if (m_braces.empty()) {
            return;
        }
        const Brace brace = m_braces.back();
        m_braces.pop_back();
        if (brace.role == Brace::Role::Type) {
            return;
        }
        if (m_tokens.size() == brace.open + 2 && last().kind == Number) { // One number needs no brackets.
            Token number = last();
            m_tokens.pop_back();
            number.start = last().start;
            number.end = m_at;
            number.glued = last().glued;
            m_tokens.back() = number;
        } else {
            add(Close);
        }
        m_spaced = false;
        if (brace.role == Brace::Role::Numerator) {
            const bool hasDenominator = take(u"{");
            add(hasDenominator ? Operator : Unknown, "/");
            if (hasDenominator) {
                openBrace(Brace::Role::Denominator, brace.wrapped);
            }
        } else if (brace.wrapped) {
            add(Close);
        }
    }

    QStringView m_text;
    qsizetype m_at;
    Tokens& m_tokens;
    Tokens* m_notes;
    qsizetype m_start = 0;
    qsizetype m_currency = -1; ///< Where a sign stood that no token has followed yet.
    bool m_spaced = true;
    std::vector<Brace> m_braces;
};

} // namespace

bool Token::is(Kind wanted, std::string_view list) const {
    return kind == wanted && among(text, list);
}

const Token& Tokens::operator()(qsizetype index) const {
    static const Token none{.text = "\n"};
    return index >= 0 && index < std::ssize(*this) ? (*this)[static_cast<std::size_t>(index)] : none;
}

bool Tokens::fractionAt(qsizetype index) const {
    const Tokens& at = *this;
    return at(index).kind == Number && at(index + 1).isOperator("/") && at(index + 1).glued &&
           at(index + 2).kind == Number && at(index + 2).glued;
}

Lexed lex(QStringView text) {
    Lexed lexed;
    lexed.prose.reserve(static_cast<std::size_t>(text.size()) / 4);
    Lexer(text, 0, lexed.prose, &lexed.notes).readAll();
    return lexed;
}

} // namespace pal::sums
