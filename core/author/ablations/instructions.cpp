#include "core/author/ablations/instructions.h"

#include <QObject>
#include <QRegularExpression>

namespace pal::ablation {
namespace {

QRegularExpression pattern(const QString& text) {
    return QRegularExpression(text, QRegularExpression::CaseInsensitiveOption |
                                        QRegularExpression::DotMatchesEverythingOption);
}

/// The text, with all but its instructions blanked out.
QString instructionsOf(const Layout& layout) {
    QStringList lines = layout.lines;
    for (qsizetype line = 0; line < lines.size(); ++line) {
        const TemplatePart part = layout.parts[line];
        const bool isWords =
            part == TemplatePart::Prose || (part == TemplatePart::Python && lines[line].startsWith('#'));
        if (!isWords || (layout.isInExample(line) && !layout.isInFrame(line))) {
            lines[line].fill('\n');
        }
    }
    return lines.join('\n');
}

/// Whether a clause has a word that is not about how to write a reply, and so may hold a part of the task.
bool saysMore(const QString& clause) {
    static const QRegularExpression other = pattern(
        R"(\b(?!(?:a|an|the|and|or|but|of|to|in|on|with|for|as|by|that|which|what|why|how|it|its|is|are|they|you|your|)"
        R"(yourself|each|every|all|any|please|always|also|then|sure|do|does|don|t|not|never|no|only|just|nothing|else|)"
        R"((?:use|give|add|include|write|explain|describe|choose|make|keep|put|reply|respond|output|say|tell|show|mean|hold|)"
        R"(compute|calculate|state|comment|docstring|name|variable|value|step|line|code|program|function|solution|answer|)"
        R"(result|block)s?|quantit(?:y|ies)|python|reasoning|commented|named|well|clearly|short|brief|clear|good|)"
        R"(meaningful|descriptive|readable|explanatory|informative|expressive|sensible|helpful|plenty|final)\b)\p{L}+)");
    return clause.contains(other);
}

class Retractor {
public:
    explicit Retractor(const Wish& wish)
        : m_asked(pattern(wish.asked)), m_phrase(pattern(wish.phrase)),
          m_needed(pattern(R"([`{]|\b(store|return|print)s?\b|)" + wish.task)) {}

    [[nodiscard]] bool isAskedIn(const QString& sentence) const {
        return std::ranges::any_of(clausesOf(sentence),
                                   [&](const Clause& clause) { return clause.text.contains(m_asked); });
    }

    /// Empty if nothing is left of it.
    [[nodiscard]] QString without(const QString& sentence) const {
        const QString stop = QStringView(u".!?:").contains(sentence.back()) ? sentence.right(1) : QString();
        QString kept;
        for (auto [joint, text] : clausesOf(sentence.chopped(stop.size()))) {
            const bool asks = text.contains(m_asked);
            if (!asks || text.contains(m_needed) || saysMore(text)) {
                kept += (kept.isEmpty() ? QString() : joint) + (asks ? text.remove(m_phrase) : text);
            }
        }
        return kept.isEmpty()
                   ? kept
                   : (sentence.front().isUpper() ? kept.front().toUpper() : kept.front()) + kept.mid(1) + stop;
    }

private:
    struct Clause {
        QString joint;
        QString text;
    };

    /// A comma or "and" starts a clause only before a verb, so that "short, clear names" stays whole.
    static QList<Clause> clausesOf(const QString& sentence) {
        static const QRegularExpression joint = pattern(
            R"((?:[,;]\s+(?:and\s+)?|\s+and\s+)(?=(?:then\s+)?(?:add|avoid|choose|comment|do|don't|end|explain|give|)"
            R"(include|keep|let|make|name|never|output|print|put|reply|return|save|show|store|use|write)\s))");
        QList<Clause> clauses{{}};
        qsizetype start = 0;
        for (const QRegularExpressionMatch& match : joint.globalMatch(sentence)) {
            clauses.last().text = sentence.sliced(start, match.capturedStart() - start);
            clauses.append({match.captured()});
            start = match.capturedEnd();
        }
        clauses.last().text = sentence.sliced(start);
        return clauses;
    }

    QRegularExpression m_asked;
    QRegularExpression m_phrase;
    QRegularExpression m_needed;
};

} // namespace

Wish styleWish(const QString& asked, const QString& noun) {
    return {R"(\A(?:(?!\b(?:no|not|never|without|avoid|omit)\b|n't).)*?(?:)" + asked + ')',
            R"(,?\s+(?:with|using|including)\s+(?:[\w-]+,?\s+){0,4}?)" + noun + R"(\b(?:,(?=\s+(?:that|which|to)\b))?)",
            R"(\b(solve|write|answer|reply|respond|generate)\b.*\b(python|program|function|code|script)\b)"};
}

Retraction retract(const Layout& layout, const Wish& wish) {
    // A sentence goes on over a line's end if the next line starts in lower case.
    static const QRegularExpression sentence(R"(\p{L}(?:[^.!?\n]++|[.!?](?=\S)|\n(?=[ \t]*\p{Ll})){0,200}+[.!?]?)");
    constexpr qsizetype longest = 2000;
    const Retractor retractor(wish);
    Retraction done;
    for (const QRegularExpressionMatch& match : sentence.globalMatch(instructionsOf(layout))) {
        if (match.capturedLength() > longest || !retractor.isAskedIn(match.captured())) {
            continue;
        }
        const QString kept = retractor.without(match.captured());
        if (kept != match.captured()) {
            done.splices << (kept.isEmpty() ? layout.removing(match.capturedStart(), match.capturedEnd())
                                            : Splice{match.capturedStart(), match.capturedEnd(), kept});
        }
        if (retractor.isAskedIn(kept)) {
            done.notes << QObject::tr("This instruction may work against the change, and was left in: “%1”")
                              .arg(kept.simplified());
        }
    }
    done.notes.removeDuplicates();
    return done;
}

} // namespace pal::ablation
