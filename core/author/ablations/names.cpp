#include "core/author/ablations/ablations.h"

#include "core/author/ablations/instructions.h"

#include <QObject>
#include <QRegularExpression>
#include <QSet>

namespace pal::ablation {
namespace {

using Kind = PythonToken::Kind;
using Names = QSet<QString>;

bool isKeyword(const QString& word) {
    static const QStringList keywords =
        QString("False None True and as assert async await break class continue def del elif else except finally for "
                "from global if import in is lambda nonlocal not or pass raise return try while with yield")
            .split(' ');
    return keywords.contains(word);
}

/// What a program does with its names. A name is changed in all scopes or in none, so scopes need not be told apart.
class Uses {
public:
    explicit Uses(QList<PythonToken> program) : m_tokens(std::move(program)) {
        m_tokens.removeIf([](const PythonToken& token) { return token.kind == Kind::Comment; });
        for (m_at = 0; m_at < m_tokens.size(); ++m_at) {
            m_tokens[m_at].kind == Kind::Name ? readName(m_tokens[m_at].text) : readSign(m_tokens[m_at].text);
        }
    }

    /// Each mention of a name that the program makes, and that nothing else depends on.
    [[nodiscard]] QList<PythonToken> ownVariables() const {
        QList<PythonToken> own = m_mentions;
        own.removeIf([&](const PythonToken& token) {
            const QString& name = token.text;
            return !m_bound.contains(name) || m_fixed.contains(name) || name.startsWith("__") ||
                   // As in `sum = sum(prices)`.
                   (m_called.contains(name) && !m_functions.contains(name)) ||
                   (m_passedByName.contains(name) && (m_parameters.contains(name) || m_hasClass)) ||
                   (m_attributes.contains(name) && m_hasClass);
        });
        return own;
    }

private:
    enum class Bracket : std::uint8_t { Group, Applied, Parameters };

    /// Inside brackets, a line's end is only space.
    [[nodiscard]] PythonToken beside(qsizetype step) const {
        qsizetype at = m_at + step;
        while (!m_open.isEmpty() && m_tokens.value(at).kind == Kind::LineEnd) {
            at += step;
        }
        return m_tokens.value(at, {Kind::LineEnd});
    }

    void readSign(const QString& sign) {
        const PythonToken before = beside(-1);
        if (sign == "(" || sign == "[" || sign == "{") {
            const bool isApplied = (before.kind == Kind::Name && !isKeyword(before.text)) ||
                                   before.kind == Kind::String || before.text == ")" || before.text == "]";
            m_open << (m_tokens.value(m_at - 2).text == "def" ? Bracket::Parameters
                       : isApplied                            ? Bracket::Applied
                                                              : Bracket::Group);
        } else if (sign == ")" || sign == "]" || sign == "}") {
            m_open.resize(std::max<qsizetype>(0, m_open.size() - 1));
        } else if (m_open.isEmpty() && sign == "=") {
            m_bound += std::exchange(m_targets, {});
        } else if (m_open.isEmpty() && (sign == "\n" || sign == ";")) {
            m_targets.clear();
            m_opening.clear();
        } else if (m_open.isEmpty() && sign == ":") {
            m_targets.clear();
        }
        m_inLambda = m_inLambda && sign != ":";
    }

    void readName(const QString& name) {
        const QString before = beside(-1).text;
        const QString after = beside(1).text;
        const bool isFirst = m_opening.isEmpty();
        const bool isAnnotation = !isFirst && m_isAnnotated;
        if (isFirst) {
            m_opening = name;
            m_isAnnotated = after == ":" && m_open.isEmpty() && !isKeyword(name);
        }
        const bool startsItem = before == "(" || before == "," || before == "*" || before == "lambda";
        if (isKeyword(name)) {
            m_inLoopTarget = name == "for" || (m_inLoopTarget && name != "in");
            m_inLambda = m_inLambda || name == "lambda";
            m_hasClass = m_hasClass || name == "class";
        } else if (m_opening == "import" || m_opening == "from" ||
                   (after == "=" && m_tokens.value(m_at + 2).text == "}")) {
            m_fixed << name; // f"{total=}" prints the name.
        } else if (before == ".") {
            m_attributes << name;
        } else if (startsItem && (m_inLambda || m_open.endsWith(Bracket::Parameters))) {
            m_parameters << name;
            mention(true);
        } else if (startsItem && after == "=" && m_open.endsWith(Bracket::Applied)) {
            m_passedByName << name;
        } else {
            const bool isFunction = before == "def" || (after == "=" && m_tokens.value(m_at + 2).text == "lambda");
            const bool isWhole = after != "." && after != "[" && after != "(" && !m_open.contains(Bracket::Applied);
            if (isFunction || after == "(") {
                (isFunction ? m_functions : m_called) << name;
            }
            if (isWhole && !isAnnotation) {
                m_targets << name;
            }
            mention(isFunction || m_inLoopTarget || before == "as" || after == ":=" || (isFirst && m_isAnnotated));
        }
    }

    void mention(bool binds) {
        m_mentions << m_tokens[m_at];
        if (binds) {
            m_bound << m_tokens[m_at].text;
        }
    }

    QList<PythonToken> m_tokens;
    qsizetype m_at = 0;
    QList<Bracket> m_open;
    QString m_opening; ///< The statement's first word.
    Names m_targets;   ///< What a following `=` would assign to.
    bool m_isAnnotated = false;
    bool m_inLoopTarget = false;
    bool m_inLambda = false;

    QList<PythonToken> m_mentions;
    Names m_bound;
    Names m_fixed;
    Names m_called;
    Names m_functions;
    Names m_parameters;
    Names m_passedByName;
    Names m_attributes;
    bool m_hasClass = false;
};

Names namesIn(const QList<PythonToken>& tokens) {
    Names names;
    for (const PythonToken& token : tokens) {
        if (token.kind == Kind::Name) {
            names << token.text;
        }
    }
    return names;
}

/// The names that examples share with the answer rule, the preload, the inputs and the text round them.
Names sharedNames(const Layout& layout) {
    static const QRegularExpression quoted(R"([`'"](\w+)(\(\))?[`'"])");
    const Environment& environment = layout.source.environment;
    Names shared = namesIn(pythonTokens(QString::fromStdString(environment.preload)));
    const QStringList answering = QString::fromStdString(environment.answerRule.name).split(',') << "question";
    shared += Names(answering.begin(), answering.end());
    shared += Names(layout.source.inputs.begin(), layout.source.inputs.end());
    if (environment.answerRule.kind == AnswerRule::Kind::Auto) {
        shared += {"answer", "solution", "ans", "result"};
    }
    for (qsizetype line = 0; line < layout.lines.size(); ++line) {
        if (!layout.isInExample(line) && layout.parts[line] != TemplatePart::Note) {
            shared += namesIn(layout.tokensIn({line, line + 1}));
            for (const QRegularExpressionMatch& match : quoted.globalMatch(layout.lines[line])) {
                shared << match.captured(1);
            }
        }
    }
    return shared;
}

/// a to z, and then a1, b1, ...
QString meaninglessName(int number) {
    constexpr int letters = 26;
    return QChar('a' + number % letters) + (number < letters ? QString() : QString::number(number / letters));
}

QList<Splice> renaming(const QList<PythonToken>& program, const Names& shared) {
    static const QRegularExpression meaningless(R"(\A(_+|[a-zA-Z]\d*)\z)");
    const Names taken = namesIn(program) + shared;
    QHash<QString, QString> newNames;
    QList<Splice> splices;
    int next = 0;
    for (const PythonToken& mention : Uses(program).ownVariables()) {
        if (!shared.contains(mention.text) && !mention.text.contains(meaningless)) {
            QString& name = newNames[mention.text];
            while (name.isEmpty() || taken.contains(name)) {
                name = meaninglessName(next++);
            }
            splices.append({mention.start, mention.end(), name});
        }
    }
    return splices;
}

} // namespace

Result<Changed> withMeaninglessNames(const Layout& layout) {
    auto [splices, notes] = retract(
        layout,
        styleWish(R"(\b(meaningful|descriptive|clear|good|readable|explanatory|informative|expressive|sensible))"
                  R"(\b.{0,30}\b(names?|variables)\b|\bnames?\s+(that|which)\s+(say|tell|describe|explain|show)|)"
                  R"(\bname\s+(each|every|all|your|the)\s+(variable|quantit|value)|\b(well|clearly)[-\s]named\b)",
                  "(?:names?|variables)"));
    const Names shared = sharedNames(layout);
    for (const Example& example : layout.examples) {
        splices << renaming(layout.programOf(example), shared);
    }
    if (splices.isEmpty()) {
        return failure(QObject::tr("It has no names with a meaning, but for those that it needs."));
    }
    return Changed{layout.spliced(splices), QObject::tr("meaningless names"), notes};
}

} // namespace pal::ablation
