#include "core/answer/plain_text.h"

#include <QList>
#include <QRegularExpression>

#include <algorithm>

namespace pal::answer {
namespace {

struct Rewrite {
    QRegularExpression from;
    QString to;

    Rewrite(const char* pattern, const char* replacement) : from(pattern), to(replacement) {}
};

void rewrite(QString& text, const QList<Rewrite>& rules) {
    for (const Rewrite& rule : rules) {
        text.replace(rule.from, rule.to);
    }
}

void removeLatex(QString& text) {
    static const QList<Rewrite> signs{
        {R"(\{,\})", ","},
        {R"((?<=\d)(,?)\\[,!] ?(?=\d{3}))", ","},
        {R"(\\(?:left|right|displaystyle|big|Big)\b|\\[!()[\]])", ""},
        {R"(\\(?:[,;: ]|q?quad\b))", " "},
        {R"(\^\{?\\circ\}?)", "°"},
        {R"(\\(?:times|cdot)(?![a-z]))", "*"},
        {R"(\\div(?![a-z]))", "/"},
        {R"(\\approx(?![a-z]))", "≈"},
        {R"(\\pi(?![a-z]))", "π"},
        {R"(\\pm(?![a-z]))", "±"},
        {R"(\\([%&_#]))", "\\1"},
        {R"(\\[dtc]?frac ?(\d)(\d))", "\\frac{\\1}{\\2}"},
    };
    // Each takes an innermost pair of braces, so they are repeated.
    static const QList<Rewrite> groups{
        {R"(\\(?:text(?:bf|it|rm|tt)?|math(?:bf|rm|it)|mbox|boxed|fbox|underline|emph) ?\{([^{}]*+)\})", "\\1"},
        {R"((?<=\d) ?\\[dtc]?frac\{(\d+)\}\{(\d+)\})", " \\1/\\2"},
        {R"(\\[dtc]?frac\{(-?[\w.,]+)\}\{([\w.,]+)\})", "\\1/\\2"},
        {R"(\\[dtc]?frac\{([^{}]*+)\}\{([^{}]*+)\})", "(\\1)/(\\2)"},
        {R"(\\sqrt\{([^{}]*+)\})", "sqrt(\\1)"},
        {R"(\^\{([-+]?\d+)\})", "^\\1"},
        {R"(\^\{([^{}]*+)\})", "^(\\1)"},
    };
    constexpr int maxNesting = 6;
    rewrite(text, signs);
    for (int depth = 0; depth < maxNesting && text.contains('{'); ++depth) {
        rewrite(text, groups);
    }
    text.replace("\\{", "{").replace("\\}", "}");
}

} // namespace

QString plainDigits(const QString& text) {
    if (std::ranges::all_of(text, [](QChar c) { return c.unicode() < 0x80; })) {
        return text;
    }
    QString plain;
    bool raised = false;
    for (const QChar c : text) {
        const QChar::Decomposition form = c.decompositionTag();
        const bool wasRaised = std::exchange(raised, form == QChar::Super && (c.isNumber() || c == u'⁻'));
        if (raised) {
            plain += (wasRaised ? "" : "^") + (c.isNumber() ? c.decomposition() : "-");
        } else if (form == QChar::Fraction) {
            plain += ' ' + c.decomposition().replace(u'⁄', '/');
        } else if (form == QChar::Wide) {
            plain += c.decomposition();
        } else if (c.isDigit()) {
            plain += QChar('0' + c.digitValue());
        } else if (QStringView(u"−–‒‐‑﹣").contains(c)) {
            plain += '-';
        } else {
            plain += c == u'⁄' ? QChar('/') : c == u'’' ? QChar('\'') : c;
        }
    }
    return plain;
}

QString plainText(QString text) {
    // A dollar sign is money unless it is one of a pair that hugs its formula. Python's 2**3 is no emphasis.
    static const QList<Rewrite> marks{
        {R"(<<[^<>\n]*+>>|\r)", ""},
        {R"(\$\$)", ""},
        {R"((?<![\\\d])\$(?:(?=\S)([^$\n]{1,300})(?<![\s\\])| ([^$\n]{1,300}) )\$(?![\d.]*\d))", "\\1\\2"},
        {R"(\\\$)", "$"},
        {R"((?<![\w)*])(\*{1,3}|_{1,3})(?=[^\s*_])([^\n*]{1,300}?)(?<=\S)\1(?![\w(]))", "\\2"},
        {R"((?m)^ *```\w* *$|`)", ""},
        {R"((?<=\d)[\x{a0}\x{2009}\x{202f}](?=\d{3}\b))", ","},
        {R"([\x{a0}\x{2009}\x{202f}])", " "},
    };
    rewrite(text, marks);
    if (text.contains('\\') || text.contains("^{") || text.contains("{,}")) {
        removeLatex(text);
    }
    return plainDigits(text).trimmed();
}

QString quoted(const QString& text) {
    constexpr qsizetype maxLength = 80;
    const QString line = text.left(4 * maxLength).simplified();
    return u'“' + (line.size() > maxLength ? line.left(maxLength) + u'…' : line) + u'”';
}

} // namespace pal::answer
