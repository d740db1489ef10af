#include "core/answer/final_answer.h"

#include "core/answer/choice.h"
#include "core/answer/date.h"
#include "core/answer/literal.h"
#include "core/answer/number.h"
#include "core/answer/number_words.h"
#include "core/answer/plain_text.h"

#include <QRegularExpression>

namespace pal {
namespace {

using namespace answer;
using Found = std::optional<QString>;
using Pattern = QRegularExpression;

constexpr qsizetype maxProse = 100'000;
constexpr qsizetype maxWords = 6;

QRegularExpressionMatch lastMatch(const Pattern& pattern, const QString& text) {
    QRegularExpressionMatch last;
    for (const QRegularExpressionMatch& found : pattern.globalMatch(text)) {
        last = found;
    }
    return last;
}

const Pattern& sentenceEnd() {
    static const Pattern pattern(R"(\n|(?<!\bMr|\bMs|\bDr|\bSt|\bRs|Mrs|Jan|Feb|Apr|Aug|Sept|Oct|Nov|Dec|approx|)"
                                 R"([ap]\.m)[.!?](?=\s|$))");
    return pattern;
}

const Pattern& valueInDigits() {
    static const Pattern pattern(datePattern() + '|' + numberPattern());
    return pattern;
}

const Pattern& valueInAnyForm() {
    static const Pattern pattern(valueInDigits().pattern() + '|' + numberWordsPattern());
    return pattern;
}

qsizetype wordsIn(const QString& text) {
    return text.simplified().count(' ') + 1;
}

bool isValue(const QString& text) {
    const auto number = parseNumber(text);
    return (number && !number->unitInWords) || parseDate(text) || parseTime(text) || parseCollection(text);
}

/// Whether a value stands for itself, and is not denied, bounded, one of several, or a term of a formula.
bool standsAlone(const QString& text, const QRegularExpressionMatch& value) {
    static const QString measure = "(?:hours?|hrs?|h|minutes?|mins?|feet|foot|ft|years?|weeks?|days?|dollars?|pounds?)";
    static const QString part = "(?:minutes?|mins?|seconds?|inch(?:es)?|months?|days?|hours?|cents?|ounces?)";
    static const Pattern before(
        R"((?i)(?:[\w)] ?[-+*/^×÷]\*? ?\(?|[<>≤≥≠±√] ?|[!<>]= ?|\d:|\w\([^()]*|(?:\bnot|n't|\bnever)(?: be| equal| have)?(?: to)? |)"
        R"(\b(?:(?:more|less|fewer|greater) than|at (?:least|most)|root of|half of|twice|minus|negative) |)"
        R"(\d%?(?: \pL+)?,? or (?:maybe |perhaps |possibly )?|\b(?:question|problem) |\bbetween \S+ and |\d to |\d +)$)");
    static const Pattern listed(R"(\d(?: ?, |,? and )$)");
    static const Pattern after(
        R"((?i)^(?: ?[-+*/^×÷:±]\*? ?(?:[\d($√π]|sqrt|pi\b|[a-z]\b)|[a-fi-kn-rt-z]\b|!\S| ?[√π]|)"
        R"(\(|(?: \pL+)?,? or (?:maybe |perhaps |possibly )?(?:\S?\d|more|less|fewer)| to \S?\d|)"
        R"(, (?:and )?-?[\d.]+(?:,|$| and)| and -?[\d.]+$| (?:squared|cubed)\b| ?(?:sqrt|pi)\b|)"
        R"(, (?:no,? wait|no,|I mean|or rather)| is (?:not|wrong|incorrect)\b|(?-i:M\b)| (?:thirds?|quarters|(?:four|fif|ten)ths|)"
        R"(hundredths|thousandths|and (?:a|one) (?:half|third|quarter)|below zero|(?:less|more) than [xyn]|)"
        R"(hundreds|thousands|[mb]illions|dozens)\b))");
    // "2 hours 30 minutes" is neither 2 nor 30.
    static const Pattern compound(QString(R"((?i)\d ?%1,? (?:and )?\d+ ?%2\b)").arg(measure, part));
    constexpr qsizetype reach = 40;
    const qsizetype from = std::max<qsizetype>(0, value.capturedStart() - reach);
    for (const auto& found : compound.globalMatch(text.mid(from, value.capturedEnd() + reach - from))) {
        if (from + found.capturedStart() < value.capturedEnd() && from + found.capturedEnd() > value.capturedStart()) {
            return false;
        }
    }
    const QString ahead = text.mid(from, value.capturedStart() - from);
    const QString behind = text.mid(value.capturedEnd(), reach);
    return !ahead.contains(before) && !behind.contains(after) && (behind.startsWith(' ') || !ahead.contains(listed));
}

/// A number with the measure and the direction that the words around it give: "5 minutes", and "$5 loss" for "a loss of
/// $5". Other words may or may not name what the label counts, so they are left out.
QString withUnit(const QString& value, const QString& ahead, const QString& behind) {
    static const Pattern after(
        QString(
            R"(^(?: (?:more|fewer|less|extra))?( ?(?:km|cm|mm|kg|ml|mph|feet|ft|oz|percent|(?:sec(?:ond)?|min(?:ute)?|)"
            R"(hour|hr|day|week|month|year|(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))|mile|foot|inch|yard|)"
            R"(pound|lb|ounce|ton|gallon|dollar|cent|euro)(?:e?s|(?! [a-z])))\b(?![-'’]))?(?: (%1)\b)?)")
            .arg(directionWords));
    static const Pattern before(QString(R"(\b(%1) of $)").arg(directionWords));
    const auto words = after.match(behind.left(60));
    const QString turn = words.hasCaptured(2) ? words.captured(2) : before.match(ahead.right(20)).captured(1);
    const QString whole = value + words.captured(1) + (turn.isEmpty() ? turn : ' ' + turn);
    const auto number = whole == value ? std::nullopt : parseNumber(whole);
    return number && number->unitInWords ? whole : value;
}

QString withUnit(const QString& text, const QRegularExpressionMatch& value) {
    return withUnit(value.captured(), text.left(value.capturedStart()), text.mid(value.capturedEnd()));
}

/// The value, choice, yes or no that a statement of the answer starts with.
Found leadingValue(QString statement) {
    static const Pattern filler(
        R"((?i)^(?:(?:about|approximately|approx\.|roughly|around|exactly|therefore|thus|then|indeed|simply|still|)"
        R"(equal to|a total of),? |[≈~] ?)+)");
    static const Pattern truth(R"((?i)^(yes|no|true|false)(?:[,;:]|$))");
    static const Pattern sum(R"(^[^,;]*?(?<![<>!])[=≈] ?(?=[^=≈]*(?:[,;] |$)))");
    static const Pattern conjunction(" (?:or|and|because|since) ");
    statement.remove(filler);
    if (isValue(statement)) {
        return statement;
    }
    if (const auto letter = parseChoice(statement)) {
        return statement.size() == 1 ? statement : QString("(%1)").arg(*letter);
    }
    if (const auto found = truth.match(statement); found.hasMatch()) {
        return found.captured(1);
    }
    // In "9 + 9 = 18" it follows the sign, but in "18 (9 + 9 = 18)" or "x = 2 or x = 3" it does not.
    const auto working = sum.match(statement);
    if (working.hasMatch() && working.captured().count('(') == working.captured().count(')') &&
        !working.captured().contains(conjunction)) {
        statement = statement.mid(working.capturedEnd());
        if (isValue(statement)) {
            return statement;
        }
    }
    const auto value = valueInAnyForm().match(statement);
    if (value.capturedStart() != 0) {
        return std::nullopt;
    }
    // "One Direction" and "5 Main Street" are names.
    static const Pattern name(R"(^ \p{Lu}\p{Ll}{2})");
    const bool alone = standsAlone(statement, value) && !statement.mid(value.capturedEnd()).contains(name);
    return alone ? withUnit(statement, value) : statement;
}

QString withoutReason(const QString& statement) {
    static const Pattern reason(R"((?:,? (?:because|since)|, (?:as|which|so|not)| \(|;| —) ?\b.*|[,:;]$)");
    static const Pattern inQuotes(R"(^["“']([^"“”']*?)\.?["”']$)");
    return QString(statement).remove(reason).trimmed().replace(inQuotes, "\\1");
}

/// What the last sentence says that something is: "So the oldest is Vincent."
Found predicateOf(const QString& sentence) {
    static const Pattern verb(R"(\b(?:is|are|was|were|be) )");
    const auto found = lastMatch(verb, sentence);
    const QString words = withoutReason(sentence.mid(found.capturedEnd()));
    static const Pattern denied(R"((?i)\b(?:not|never|cannot|if|whether|neither|none|no)\b|n't)");
    if (!found.hasMatch() || words.isEmpty() || wordsIn(words) > 3 ||
        sentence.left(found.capturedStart()).contains(denied)) {
        return std::nullopt;
    }
    return words;
}

Found lastValue(const Pattern& pattern, const QStringList& sentences) {
    for (auto sentence = sentences.rbegin(); sentence != sentences.rend(); ++sentence) {
        if (const auto value = lastMatch(pattern, *sentence); value.hasMatch()) {
            return standsAlone(*sentence, value) ? withUnit(*sentence, value) : *sentence;
        }
    }
    return std::nullopt;
}

/// For prose that never says which its answer is.
Found conclusionOf(const QString& text) {
    QStringList sentences = text.split(sentenceEnd());
    for (QString& sentence : sentences) {
        sentence = sentence.trimmed();
    }
    sentences.removeAll(QString());
    if (sentences.isEmpty()) {
        return std::nullopt;
    }
    const QString& last = sentences.last();
    if (isValue(last) || parseCollection(text)) {
        return isValue(last) ? last : text;
    }
    // A reply may give the bare answer first, and its reasons below.
    if (const QString first = text.section('\n', 0, 0).trimmed(); !first.endsWith('.') && isValue(first)) {
        return first;
    }
    static const Pattern option(R"((?:(?:\bis|:) |^)((?:[Oo]ption |[Cc]hoice )?\([a-zA-Z]\).*|[Oo]ption [A-Z]\b.*))");
    if (const auto letter = parseChoice(option.match(last).captured(1))) {
        return QString("(%1)").arg(*letter);
    }
    static const Pattern concludes(R"((?i)^(?:so|thus|therefore|hence)\b)");
    if (Found words = predicateOf(last); words && last.contains(concludes) && !last.contains(valueInDigits())) {
        return leadingValue(*words).value_or(*words);
    }
    if (Found value = lastValue(valueInDigits(), sentences)) {
        return value;
    }
    if (Found value = leadingValue(sentences.first()); value && !valueInAnyForm().match(*value).hasMatch()) {
        return value;
    }
    if (Found words = predicateOf(last)) {
        return leadingValue(*words).value_or(*words);
    }
    static const Pattern pronoun(R"((?i)\b(?:the|this|that|no|which|each|any) one\b|\bone of\b)");
    if (Found value = last.contains(pronoun) ? Found() : lastValue(valueInAnyForm(), {last})) {
        return value;
    }
    static const Pattern talk(R"(^(?:I|I'm|Sorry|Let|Let's|Please)\b|:$|^\W*$)");
    return sentences.size() == 1 && wordsIn(last) <= maxWords && !last.contains(talk) ? Found(last) : std::nullopt;
}

struct Statement {
    QString answer;
    bool isValue = false;
};

/// What follows the last "the answer is", or one of its like.
std::optional<Statement> statedAnswer(const QString& text) {
    static const Pattern marker(
        R"((?im)(?:\b(?:answer(?: to [^.:\n]{1,80}?)?|(?:correct|right|best) (?:option|choice)))"
        R"((?:,? (?:is|would be|will be|should be|must be)\b| ?[:=])|^#* ?(?:final )?answer *$|<answer>))"
        R"((?! (?:correct|right|helpful|clear|reasonable|consistent|verified|valid)\b)|)"
        R"((?:####|^A:)(?=(?:[^\n.]|\.(?! )){1,200}\z))");
    static const Pattern leadIn(R"(^[\s:]*(?:as follows[\s:]*)?(?:(?<=\n)[-*•] )?|</answer>(?s:.*))");
    const auto found = lastMatch(marker, text);
    const QString rest = text.mid(found.capturedEnd()).remove(leadIn);
    if (!found.hasMatch() || rest.isEmpty()) {
        return std::nullopt;
    }
    if (parseCollection(rest)) {
        return Statement{rest.trimmed(), true};
    }
    const qsizetype end = rest.indexOf(sentenceEnd());
    const QString statement = rest.left(end).trimmed();
    // A reply may open with "Answer:", and only then work it out.
    const bool opensWorking =
        found.capturedStart() == 0 && found.captured().endsWith(':') && end >= 0 && rest.mid(end).contains('=') &&
        (statement.contains('=') || (statement.contains(valueInDigits()) && !leadingValue(statement)));
    if (const Found value = opensWorking ? Found() : leadingValue(statement)) {
        return Statement{*value, true};
    }
    const QString words = withoutReason(statement);
    if (!opensWorking && !words.isEmpty() && (wordsIn(words) <= maxWords || words.count(',') > 1)) {
        return Statement{leadingValue(words).value_or(words)};
    }
    return Statement{conclusionOf(rest).value_or(statement)};
}

struct Box {
    qsizetype start = 0;
    qsizetype end = 0;
    QString content;
};

/// The last box that starts before `limit`, if it is closed and holds something.
std::optional<Box> lastBox(const QString& text, qsizetype limit) {
    static const Pattern opening(R"(\\(?:boxed|fbox) ?\{(?! *\}))");
    const auto found = lastMatch(opening, text.left(limit));
    int depth = 1;
    for (qsizetype at = found.capturedEnd(); found.hasMatch() && at < text.size(); ++at) {
        depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
        if (depth == 0) {
            const QString content = text.mid(found.capturedEnd(), at - found.capturedEnd());
            return Box{found.capturedStart(), at + 1, plainText(content).simplified()};
        }
    }
    return std::nullopt;
}

/// Two boxes side by side are one answer, and neither alone is it.
QString withNeighbour(const QString& text, const Box& box) {
    static const Pattern joint(R"(^[\s$\\()]*(or|and|,)[\s$\\()]*$)");
    const auto other = lastBox(text, box.start);
    const QString word = other ? joint.match(text.mid(other->end, box.start - other->end)).captured(1) : QString();
    if (word.isEmpty() || other->content == box.content) {
        return box.content;
    }
    return other->content + (word == "or" ? " or " : ", ") + box.content;
}

/// Bold type in the closing line singles out one of its numbers or words.
Found emphasised(const QString& prose) {
    static const Pattern bold(R"((?<![\w)])\*\*([^*\n]{1,80})\*\*(?!\w))");
    const QString line = prose.section('\n', -1);
    const auto found = bold.match(line);
    const QString words = plainText(found.captured(1));
    if (line.count("**") != 2 || words.isEmpty() || words.endsWith(':') || found.capturedStart() < 4) {
        return std::nullopt;
    }
    const QString plain = plainText(line);
    if (Found value = leadingValue(words)) {
        const auto inLine = valueInAnyForm().match(plain, std::max<qsizetype>(0, plain.lastIndexOf(words)));
        if (inLine.hasMatch() && !standsAlone(plain, inLine)) {
            return std::nullopt;
        }
        return inLine.captured() == *value ? withUnit(plain, inLine) : value;
    }
    static const Pattern closes(R"((?<!not )\*\*[^*]+\*\*\.?$)");
    return line.contains(closes) && wordsIn(words) <= 3 ? Found(words) : std::nullopt;
}

} // namespace

std::optional<QString> boxedAnswerOf(const QString& prose) {
    const auto box = prose.contains("box") ? lastBox(prose, prose.size()) : std::nullopt;
    return box ? Found(withNeighbour(prose, *box)) : std::nullopt;
}

std::optional<QString> finalAnswerWithUnitOf(const QString& prose) {
    // In a program, `answer = a + b` states nothing.
    static const Pattern program(R"(```(?:python3?|py)\b(?:[^`]++|`(?!``))*+(?:```)?)");
    QString ending = QString(prose).remove(program).trimmed();
    if (ending.size() > maxProse) {
        // From the start of a word, so that no number loses its first digits.
        static const Pattern cutWord(R"(^\S*)");
        ending = ending.right(maxProse).remove(cutWord);
    }
    if (const auto box = lastBox(ending, ending.size())) {
        const auto correction = statedAnswer(plainText(ending.mid(box->end)));
        if (correction && correction->isValue) {
            return correction->answer;
        }
        const QString content = withNeighbour(ending, *box);
        static const Pattern endOfMath(R"(^(?: ?(?:\$|\\[)\]]|\*\*))*)");
        return withUnit(leadingValue(content).value_or(content), {}, ending.mid(box->end).remove(endOfMath));
    }
    const QString text = plainText(ending);
    if (const auto stated = statedAnswer(text)) {
        return stated->answer;
    }
    const Found bold = emphasised(ending);
    return bold ? bold : conclusionOf(text);
}

std::optional<QString> finalAnswerOf(const QString& prose) {
    const Found whole = finalAnswerWithUnitOf(prose);
    const auto number = parseNumber(whole.value_or(""));
    if (!number || !number->unitInWords) {
        return whole;
    }
    const auto value = valueInAnyForm().match(*whole);
    return value.capturedStart() == 0 && withUnit(*whole, value) == *whole ? value.captured() : whole;
}

} // namespace pal
