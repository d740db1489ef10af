#include "core/prompt/code_lines.h"

#include <QRegularExpression>

namespace pal {
namespace {

/// Lines are judged by their start, which keeps the patterns quick on any input.
constexpr qsizetype judgedCharacters = 300;

QRegularExpression pattern(const QString& text) {
    return QRegularExpression(text, QRegularExpression::ExtendedPatternSyntaxOption |
                                        QRegularExpression::UseUnicodePropertiesOption);
}

bool startsStatement(const QString& text) {
    static const QRegularExpression statement = pattern(R"(
        (?(DEFINE) (?<target> \*? [^\W\d]\w*+ (?: \.\w++ | \[ [^=]*? \] )* ))
        ^ (?: [(\[]? (?&target) (?: \s*,\s* (?&target) )* ,? [)\]]? \s*
                  (?: :\s* [\w.]++ (?:\[[^=]*\])? \s* )? (?: [-+*/%&|^@] | // | \*\* | << | >> )? = (?!=)
            | [^\W\d] [\w.]*+ (?: \[ [^=]*? \] [\w.]*+ )* \(
            | import \s+ [\w.]++ \s* (?: $ | [,;\#] | as\s ) | from \s+ [\w.]++ \s+ import \b
            | (?:async\s+)? def \s+ \w++ \s* \( | class \s+ \w++ \s* [:(] | @ \w
            | (?: if | elif | while | with | except | match | case | for \s .* \b in ) \b .* [:(\\]
            | (?: try | else | finally ) \s* :
            | (?: return | raise | assert | del | global | nonlocal | yield | pass | break | continue ) \b
          ))");
    return statement.match(text).hasMatch();
}

bool readsAsProse(const QString& text) {
    static const QRegularExpression quoted = pattern(R"( (?<!\w) [rbfu]{0,2} ("[^"]*"|'[^']*') | ("""|''').* | \#.* )");
    static const QRegularExpression prose = pattern(R"(
        (?(DEFINE) (?<word> \b (?! (?:and|or|not|in|is|if|else|for|lambda|await) \b ) \w++ ))
          (?&word) \s++ (?&word)
        | ^ (?: \*\* | [-*>]\s | \d+[.)]\s | --- | [\w ]+: | </?\w+> | \[/?[A-Z]+\] )
        | [\p{L})][.!?:,] \s* $ | [`$\\] \S )");
    return prose.match(QString(text).replace(quoted, "0")).hasMatch();
}

/// Follows the brackets and strings that run over the end of a line.
class OpenParts {
public:
    [[nodiscard]] bool inString() const { return !m_quote.isEmpty(); }
    [[nodiscard]] bool any() const { return inString() || m_brackets > 0 || m_backslash; }

    void scan(QStringView line) {
        for (qsizetype at = 0; at < line.size(); ++at) {
            const QChar letter = line[at];
            if (inString()) {
                if (letter == '\\') {
                    ++at;
                } else if (line.sliced(at).startsWith(m_quote)) {
                    at += std::exchange(m_quote, {}).size() - 1;
                }
            } else if (letter == '#') {
                break;
            } else if (letter == '"' || letter == '\'') {
                m_quote = QString(line.sliced(at).startsWith(QString(3, letter)) ? 3 : 1, letter);
                at += m_quote.size() - 1;
            } else {
                m_brackets += QStringView(u"([{").count(letter) - QStringView(u")]}").count(letter);
            }
        }
        m_brackets = std::max<qsizetype>(m_brackets, 0);
        m_backslash = line.endsWith('\\');
        if (m_quote.size() == 1 && !m_backslash) {
            m_quote.clear();
        }
    }

private:
    QString m_quote;
    qsizetype m_brackets = 0;
    bool m_backslash = false;
};

} // namespace

QList<LineKind> classifyLines(const QStringList& lines) {
    QList<LineKind> kinds;
    OpenParts open;
    constexpr qsizetype noCode = std::numeric_limits<qsizetype>::max();
    qsizetype codeIndent = noCode;
    for (const QString& line : lines) {
        const QString text = line.trimmed().left(judgedCharacters);
        const bool afterGap = kinds.isEmpty() || kinds.last() == LineKind::Blank;
        LineKind kind = LineKind::Unclear;
        if (!open.inString() && (text.isEmpty() || text.startsWith('#'))) {
            kind = text.isEmpty() ? LineKind::Blank : LineKind::Comment;
        } else if (open.inString() || (open.any() && !(afterGap && indentOf(line) == 0 && readsAsProse(text)))) {
            kind = LineKind::Continuation;
        } else if (startsStatement(text)) {
            kind = LineKind::Statement;
            codeIndent = std::min(indentOf(line), codeIndent);
        } else if (indentOf(line) > codeIndent) {
            kind = LineKind::Continuation;
        } else if (readsAsProse(text)) {
            kind = LineKind::Prose;
            codeIndent = noCode;
            open = {};
        }
        if (kind != LineKind::Prose) {
            open.scan(line);
        }
        kinds.append(kind);
    }
    return kinds;
}

QStringList splitLines(QString text) {
    return text.replace("\r\n", "\n").replace('\r', '\n').split('\n');
}

qsizetype indentOf(const QString& line) {
    return std::ranges::find_if(line, [](QChar letter) { return letter != ' ' && letter != '\t'; }) - line.begin();
}

bool isFence(const QString& line) {
    const QStringView text = QStringView(line).sliced(indentOf(line));
    return text.startsWith(u"```") || text.startsWith(u"~~~");
}

} // namespace pal
