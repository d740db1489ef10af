#include "core/teach/bigger.h"

#include "core/explain/reading/question.h"

#include <QLocale>
#include <QObject>
#include <QRandomGenerator>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace pal {
namespace {

using explain::Dimension;
using explain::Quantity;
using explain::Question;
using explain::Word;

constexpr double leastValue = 1e4;
constexpr double usualMost = 1e7;
/// Past this, a double no longer holds every digit.
constexpr double maxValue = 1e15;

bool isTime(const explain::Unit* unit) {
    return unit != nullptr && (unit->dimension == Dimension::Clock || unit->dimension == Dimension::Calendar);
}

/// How well a question bears a larger number in some place.
enum class Fitness : std::uint8_t {
    Good,
    Poor,         ///< A factor, or a span of days: changed only if there is nothing better.
    OnlyAsRepeat, ///< It changes with another mention of the same thing.
    Never,
};

class Chooser {
public:
    explicit Chooser(const Question& question)
        : m_question(question), m_isOfAges(question.mentions("old older younger age")),
          m_isOfAPair(question.mentions("both")) {}

    [[nodiscard]] Fitness fitnessOf(const Quantity& quantity) const {
        if (quantity.kind != Quantity::Kind::Plain || quantity.value <= 0 || quantity.value >= maxValue ||
            (quantity.value == 1 && !word(quantity.first).is("$ € £")) || isPartOfName(quantity) ||
            definesUnit(quantity) || (isTime(quantity.unit) && isTime(quantity.per))) {
            return Fitness::Never;
        }
        if (countsWhatIsNamed(quantity)) {
            return Fitness::OnlyAsRepeat;
        }
        if (isInLongerTime(quantity) ||
            (word(quantity.last + 1).text == "times" && !word(quantity.last + 2).isDigits()) ||
            word(quantity.last + 1).is("degree")) {
            return Fitness::Poor;
        }
        const bool isSpan = (isTime(quantity.unit) && quantity.unit->dimension == Dimension::Calendar) ||
                            word(quantity.first - 1).is("age aged");
        return isSpan && !m_isOfAges ? Fitness::Poor : Fitness::Good;
    }

    /// "4 hours" and "those 4 hours"
    [[nodiscard]] std::pair<double, std::string> mentionOf(const Quantity& quantity) const {
        return {quantity.value, word(quantity.last + 1).stem};
    }

private:
    [[nodiscard]] const Word& word(int index) const { return m_question.word(index); }

    [[nodiscard]] QChar letterAt(qsizetype place) const {
        return place >= 0 && place < m_question.text().size() ? m_question.text()[place] : QChar(' ');
    }

    /// "MP3", "3D", "#4", "2:3", "Day 2", "1. First", "x^2"
    [[nodiscard]] bool isPartOfName(const Quantity& quantity) const {
        const qsizetype start = word(quantity.first).start;
        const qsizetype end = word(quantity.last).end;
        const Word& previous = word(quantity.first - 1);
        const bool marksItem = (start == 0 || letterAt(start - 1) == '\n' || letterAt(start - 1) == '(') &&
                               end - start <= 2 &&
                               (letterAt(end) == ')' || (letterAt(end) == '.' && letterAt(end + 1) == ' '));
        const bool isLabel =
            previous.end + 1 == start && previous.text == previous.stem && !quantity.inWords &&
            quantity.unit == nullptr && !word(quantity.last + 1).content &&
            previous.is("day week month year round game number no size class team question step phase");
        return (letterAt(start - 1).isLetter() && word(quantity.first).isDigits()) ||
               QStringView(u"#^").contains(letterAt(start - 1)) ||
               (letterAt(end).isLetter() && quantity.unit == nullptr && word(quantity.last + 1).capital) ||
               (letterAt(end) == ':' && letterAt(end + 1).isDigit()) ||
               (letterAt(start - 1) == ':' && letterAt(start - 2).isDigit()) || marksItem || isLabel ||
               (quantity.inWords && letterAt(end) == '-') ||
               (explain::hasAny(m_question.clauseAt(quantity.first), "ratio") && quantity.value < 20);
    }

    /// "9 hours last night", "2 days this week"
    [[nodiscard]] bool isInLongerTime(const Quantity& quantity) const {
        if (!isTime(quantity.unit)) {
            return false;
        }
        const auto namesLongerTime = [&](const Word& other) {
            const explain::Unit* unit = explain::unitNamed(other.stem);
            return other.is("night morning evening afternoon weekday weekend monday tuesday wednesday thursday friday "
                            "saturday sunday") ||
                   (isTime(unit) && (other.text == other.stem || other.text.ends_with("ly")) &&
                    std::pair(unit->dimension, unit->size) > std::pair(quantity.unit->dimension, quantity.unit->size));
        };
        return std::ranges::any_of(m_question.clauseAt(quantity.first), namesLongerTime);
    }

    /// "three kinds: ...", "the two of them", "the other 2"
    [[nodiscard]] bool countsWhatIsNamed(const Quantity& quantity) const {
        constexpr double maxListed = 10;
        if (quantity.value > maxListed || word(quantity.first).is("$ € £") || !explain::isWhole(quantity.value)) {
            return false;
        }
        if (word(quantity.first - 1).is("the these those all other first last next remaining his her their both") ||
            (quantity.value == 2 && quantity.inWords && m_isOfAPair) ||
            word(quantity.last + 1).is("kind type sort different consecutive")) {
            return true;
        }
        const explain::Words rest = m_question.after(quantity, 6);
        const bool opensList = std::ranges::any_of(rest, [&](const Word& next) {
            return letterAt(next.end) == ':' ||
                   (letterAt(next.end) == ',' && word(m_question.indexOf(next) + 1).capital);
        });
        // "She has three dogs. The first ..., the second ..., the third ..."
        static constexpr std::string_view lastOrdinals[] = {"second other another", "third", "fourth", "fifth"};
        const auto count = static_cast<std::size_t>(quantity.value);
        const explain::Words later = m_question.between(quantity.last + 1, quantity.last + 100);
        return opensList || (count >= 2 && count <= 5 && explain::hasAny(later, count == 2 ? "first one" : "first") &&
                             explain::hasAny(later, lastOrdinals[count - 2]));
    }

    /// "12 inches in a foot", "a year has 52 weeks", "4 legs"
    [[nodiscard]] bool definesUnit(const Quantity& quantity) const {
        if (quantity.unit == nullptr) {
            return quantity.value <= 8 && word(quantity.last + 1).is("leg wheel side");
        }
        return explain::converts(*quantity.unit, quantity.value) &&
               std::ranges::any_of(m_question.clauseAt(quantity.first), [&](const Word& other) {
                   const explain::Unit* unit = explain::unitNamed(other.stem);
                   return unit != nullptr && unit->dimension == quantity.unit->dimension &&
                          unit->size > quantity.unit->size && other.text == other.stem;
               });
    }

    const Question& m_question;
    bool m_isOfAges;
    bool m_isOfAPair;
};

std::vector<Quantity> quantitiesToChange(const Question& question) {
    const Chooser chooser(question);
    for (const Fitness wanted : {Fitness::Good, Fitness::Poor}) {
        std::set<std::pair<double, std::string>> mentions;
        for (const Quantity& quantity : question.quantities()) {
            if (chooser.fitnessOf(quantity) == wanted) {
                mentions.insert(chooser.mentionOf(quantity));
            }
        }
        std::vector<Quantity> chosen = question.quantities();
        std::erase_if(chosen, [&](const Quantity& quantity) {
            return chooser.fitnessOf(quantity) == Fitness::Never || !mentions.contains(chooser.mentionOf(quantity));
        });
        if (!chosen.empty()) {
            return chosen;
        }
    }
    return {};
}

/// All grow by about one factor, so that a whole stays more than the sum of its parts. Where that would pass seven
/// digits, the small ones grow less.
Result<std::map<double, qint64>> biggerValues(const std::vector<Quantity>& quantities, quint32 seed) {
    std::map<double, qint64> bigger;
    for (const Quantity& quantity : quantities) {
        bigger[quantity.value] = 0;
    }
    QRandomGenerator random(seed);
    const double least = bigger.begin()->first;
    const double most = bigger.rbegin()->first;
    const double highest = std::max(usualMost * 0.95 / most, 1.0);
    const double lowest = std::min(std::max(leastValue * 1.1 / least, 1.1), highest);
    const double factor =
        highest < 2 ? 1.5 + random.bounded(2.0) : lowest * std::pow(highest / lowest, random.bounded(1.0));
    if (most * factor * 1.05 >= maxValue) {
        return failure(QObject::tr("The numbers are as big as they can be made, at 15 digits."));
    }
    qint64 previous = 0;
    double rank = 0;
    for (auto& [value, replacement] : bigger) {
        // A larger number gains a little more, so that differences stay positive.
        const double gain = 1 + 0.04 * (rank++ + random.bounded(1.0)) / static_cast<double>(bigger.size());
        replacement = static_cast<qint64>(value * factor * gain);
        if (const qint64 floor = std::max(previous, static_cast<qint64>(leastValue)); replacement <= floor) {
            replacement = floor + 1 + (bigger.size() < 100 ? random.bounded(2000) : 0);
        }
        replacement += replacement % 5 == 0 ? 1 + random.bounded(4) : 0;
        previous = replacement;
    }
    return bigger;
}

/// "an 8-hour shift" becomes "a 53,211-hour shift".
void mendArticle(QString& text, const Word& before, const QString& digits) {
    if (before.text == "a" || before.text == "an") {
        const bool vowel = digits.startsWith('8') || digits.startsWith("11,") || digits.startsWith("18,");
        text.replace(before.start + 1, before.end - before.start - 1, vowel ? "n" : "");
    }
}

} // namespace

Result<QString> withBiggerNumbers(const QString& question, quint32 seed) {
    if (question.size() > Question::maxLength) {
        return failure(
            QObject::tr("The question is too long to rewrite: the limit is %L1 characters.").arg(Question::maxLength));
    }
    const Question read(question);
    const std::vector<Quantity> quantities = quantitiesToChange(read);
    if (quantities.empty()) {
        return failure(
            QObject::tr("The question has no number to make bigger. Percentages, shares, dates, times of day "
                        "and the number one stay as they are."));
    }
    const auto bigger = biggerValues(quantities, seed);
    if (!bigger) {
        return tl::unexpected(bigger.error());
    }
    QString text = question;
    for (auto quantity = quantities.rbegin(); quantity != quantities.rend(); ++quantity) {
        const qsizetype start = read.word(quantity->first + (read.word(quantity->first).is("$ € £") ? 1 : 0)).start;
        const QString digits = QLocale(QLocale::English).toString(bigger->at(quantity->value));
        const bool saysOf =
            quantity->scale > 1 && read.word(quantity->last + 1).text == "of" && read.word(quantity->last + 2).content;
        text.replace(start, read.word(quantity->last + (saysOf ? 1 : 0)).end - start, digits);
        if (const Word& before = read.word(quantity->first - 1); before.end + 1 == read.word(quantity->first).start) {
            mendArticle(text, before, digits);
        }
    }
    return text;
}

} // namespace pal
