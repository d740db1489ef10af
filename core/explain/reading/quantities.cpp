#include "core/answer/number.h"
#include "core/answer/number_words.h"
#include "core/explain/reading/question.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <charconv>

namespace pal::explain {
namespace {

using Kind = Quantity::Kind;

constexpr WordList shareWords = "half third quarter fourth fifth sixth seventh eighth ninth tenth";
constexpr WordList scaleWords = "dozen hundred thousand million billion trillion";

double valueOfDigits(std::string digits) {
    std::erase_if(digits, [](char letter) { return letter == ',' || letter == ' '; });
    double value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

int monthOf(const Word& word) {
    static constexpr auto months =
        std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                         "september", "october", "november", "december"});
    const auto found = std::ranges::find_if(months, [&](std::string_view month) {
        return word.capital && (word.text == month || word.text == month.substr(0, 3));
    });
    return found == months.end() ? 0 : static_cast<int>(found - months.begin()) + 1;
}

class Reader {
public:
    explicit Reader(const Question& question) : m_question(question) {
        static const QRegularExpression inWords(answer::numberWordsPattern());
        for (const QRegularExpressionMatch& match : inWords.globalMatch(question.text())) {
            m_spelled.emplace_back(match.capturedStart(), match.capturedEnd());
        }
    }

    std::vector<Quantity> readAll() {
        for (int at = 0; at < std::ssize(m_question.words()); ++at) {
            if (auto quantity = word(at).isDigits() ? inDigits(at) : inWords(at)) {
                addSurroundings(*quantity);
                m_found.push_back(*quantity);
                at = quantity->last;
            }
        }
        return std::move(m_found);
    }

private:
    [[nodiscard]] const Word& word(int index) const { return m_question.word(index); }

    /// The one character between a word and the next, if only one stands there.
    [[nodiscard]] QChar jointAfter(int index) const {
        return index >= 0 && word(index + 1).start == word(index).end + 1 ? m_question.text()[word(index).end]
                                                                          : QChar();
    }

    [[nodiscard]] bool slashAfter(int at) const {
        return word(at).isDigits() && word(at + 1).text == "/" && word(at + 2).isDigits();
    }

    /// "Room 3", "#7" and "on day six".
    [[nodiscard]] bool isLabel(int at) const {
        const Word& noun = word(at - 1);
        if (m_question.text().first(word(at).start).endsWith('#')) {
            return true;
        }
        return noun.clause == word(at).clause && (among(noun.text, "grade room route channel level chapter page") ||
                                                  (among(noun.text, "day week") && word(at - 2).is("on in")));
    }

    [[nodiscard]] bool isMoment(int at) const {
        const auto clockAt = [&](int hour) {
            return word(hour).isDigits() && jointAfter(hour) == ':' && word(hour + 1).isDigits() &&
                   word(hour + 1).text.size() == 2 && !hasAny(m_question.sentenceAt(hour), "ratio");
        };
        const auto slashedDateAt = [&](int first) { return slashAfter(first) && slashAfter(first + 2); };
        const auto dayAt = [&](int first) {
            return slashAfter(first) && word(first - 2).is("today tomorrow yesterday") && word(first - 1).is("is was");
        };
        const auto dashedDateAt = [&](int first) {
            return word(first).isDigits() && word(first).text.size() == 4 && jointAfter(first) == '-' &&
                   jointAfter(first + 1) == '-';
        };
        const bool afterMonth = monthOf(word(at - 1)) != 0 && word(at - 1).sentence == word(at).sentence &&
                                jointAfter(at - 1) == ' ' && !word(at + 1).content;
        const bool beforeMonth =
            word(at).text.size() <= 2 && jointAfter(at) == ' ' && monthOf(word(at + 1)) != 0 &&
            (word(at + 2).isDigits() || !word(at + 2).content || word(at + 2).clause != word(at).clause);
        const bool isYear = word(at).text.size() == 4 &&
                            (word(at).text.starts_with("19") || word(at).text.starts_with("20")) &&
                            (word(at - 1).is("in of since year") || word(at - 1).isDigits() || word(at - 2).isDigits());
        return word(at + 1).is("am pm o") || (word(at + 1).is("a p") && word(at + 2).text == "m") || clockAt(at) ||
               clockAt(at - 1) || slashedDateAt(at) || slashedDateAt(at - 2) || slashedDateAt(at - 4) ||
               dashedDateAt(at) || dashedDateAt(at - 1) || dashedDateAt(at - 2) || dayAt(at) || dayAt(at - 2) ||
               afterMonth || beforeMonth || isYear;
    }

    [[nodiscard]] std::optional<Quantity> inDigits(int at) const {
        Quantity quantity{.first = at, .last = at, .value = valueOfDigits(word(at).text)};
        const bool mixed = jointAfter(at) == ' ' && slashAfter(at + 1) && !slashAfter(at + 3) &&
                           valueOfDigits(word(at + 1).text) < valueOfDigits(word(at + 3).text);
        if (word(at + 1).start == word(at).end && word(at + 1).is("st nd rd th")) {
            quantity.kind = Kind::Ordinal;
            quantity.last = at + 1;
        } else if (isLabel(at)) {
            quantity.kind = Kind::Ordinal;
        } else if (isMoment(at)) {
            quantity.kind = Kind::Moment;
        } else if (const int top = mixed ? at + 1 : at; slashAfter(top) && valueOfDigits(word(top + 2).text) != 0) {
            quantity.kind = Kind::Share;
            quantity.last = top + 2;
            quantity.denominator = valueOfDigits(word(top + 2).text);
            quantity.value = (mixed ? quantity.value : 0) + valueOfDigits(word(top).text) / quantity.denominator;
            quantity.last += word(top + 3).start == word(top + 2).end && word(top + 3).is("rd th rds ths") ? 1 : 0;
        } else if (word(at + 1).is(scaleWords) || (word(at + 1).text == "k" && word(at + 1).start == word(at).end)) {
            quantity.last = at + 1;
            quantity.scale = scaleOf(word(at + 1));
            quantity.value *= quantity.scale;
        }
        const qsizetype start = word(at).start;
        if (start > 0 && QStringView(u"-−").contains(m_question.text()[start - 1]) &&
            (start == 1 || m_question.text()[start - 2].isSpace()) && !word(at - 1).isDigits()) {
            quantity.value = -quantity.value;
        }
        return quantity;
    }

    static double scaleOf(const Word& scale) {
        const QString name = scale.text == "k" ? "thousand" : QString::fromStdString(scale.stem);
        return answer::parseNumberWords("one " + name).value_or(1).get_d();
    }

    /// The last word of the run of number words that holds this one, or -1.
    int endOfSpelled(int at) {
        while (m_next < m_spelled.size() && m_spelled[m_next].second <= word(at).start) {
            ++m_next;
        }
        if (m_next == m_spelled.size() || m_spelled[m_next].first > word(at).start) {
            const bool isShare = word(at).text == "a" && word(at + 1).is(shareWords);
            return isShare ? at + 1 : word(at).text == "half" && !word(at - 1).is("first second other last") ? at : -1;
        }
        constexpr int maxWords = 16;
        int last = at;
        while (last < at + maxWords && word(last).end < m_spelled[m_next].second && !word(last + 1).text.empty()) {
            ++last;
        }
        return last;
    }

    std::optional<Quantity> inWords(int at) {
        const Word& first = word(at);
        if (first.is("a an one") && word(at + 1).unit != nullptr && word(at + 2).text == "and" &&
            word(at + 3).text == "a" && word(at + 4).text == "half") {
            return Quantity{at, at + 4, Kind::Share, 1.5, 2, 1, true, word(at + 1).unit};
        }
        for (int last = endOfSpelled(at); last >= at; --last) {
            const auto value = answer::parseNumberWords(m_question.textOf(m_question.between(at, last + 1)));
            if (!value || (value->get_den() != 1 && !meansShare(last))) {
                continue;
            }
            Quantity quantity{at, last, value->get_den() == 1 ? Kind::Plain : Kind::Share, value->get_d(),
                              value->get_den().get_d()};
            quantity.inWords = true;
            if (isLabel(at) || (first.capital && word(at - 1).capital && word(at - 1).clause == first.clause)) {
                quantity.kind = Kind::Ordinal; // Part of a name.
            }
            if (const int scale = last + (word(last + 1).text == "a" ? 2 : 1); word(scale).is(scaleWords)) {
                quantity = {at, scale, Kind::Plain, quantity.value * scaleOf(word(scale)), 1, 1, true};
            }
            quantity.scale = word(quantity.last).is(scaleWords) ? scaleOf(word(quantity.last)) : 1;
            return quantity;
        }
        if (const double times = multipleOf(first); times != 0) {
            return Quantity{at, at, times < 1 ? Kind::Share : Kind::Multiple, times, times < 1 ? 2.0 : 1.0, 1, true};
        }
        if (const int month = monthOf(first); month != 0 && (word(at + 1).isDigits() || word(at - 1).text == "of")) {
            return Quantity{at, at, Kind::Moment, static_cast<double>(month), 1, 1, true};
        }
        if (m_question.text()[first.start].category() == QChar::Number_Other && word(at - 1).end != first.start) {
            const auto number = answer::parseNumber(m_question.text()[first.start]);
            if (number && number->value < 1) {
                return Quantity{at, at, Kind::Share, number->value.get_d(), number->value.get_den().get_d()};
            }
        }
        return std::nullopt;
    }

    /// "A third friend" and "three quarters and a dime" hold no shares.
    [[nodiscard]] bool meansShare(int last) const {
        const Word& next = word(last + 1);
        if (word(last).stem == "quarter" && !next.is("of as") && m_question.mentions("dime nickel penny cent coin")) {
            return false;
        }
        // "One ..., another ... and a third" counts off.
        const Words before = m_question.between(last - 20, last);
        if (word(last).text == "third" && word(last - 1).text == "a" && !next.is("of as") &&
            hasAny(before, "another second")) {
            return false;
        }
        return word(last - 1).text != "a" || word(last).is("half quarter") || !next.content ||
               next.clause != word(last).clause || next.is("less fewer full off");
    }

    static double multipleOf(const Word& word) {
        if (!word.content || std::string_view("tdqh").find(word.text.front()) == std::string_view::npos) {
            return 0;
        }
        return word.is("twice double doubled doubling")    ? 2
               : word.is("thrice triple tripled tripling") ? 3
               : word.is("quadruple quadrupled")           ? 4
               : word.is("halved halve halfway")           ? 0.5
                                                           : 0;
    }

    void addSurroundings(Quantity& quantity) const {
        if (quantity.kind == Kind::Moment || quantity.kind == Kind::Ordinal) {
            return;
        }
        if (word(quantity.last + 1).is("% percent")) {
            quantity.kind = Kind::Percent;
            ++quantity.last;
            return;
        }
        const bool free = m_found.empty() || m_found.back().last < quantity.first - 1;
        if (free && word(quantity.first - 1).is("$ € £")) {
            quantity.unit = unitNamed("dollar");
            --quantity.first;
        }
        int at = quantity.last + 1;
        const int clause = word(quantity.last).clause;
        while (word(at).is("more fewer less extra additional square cubic") ||
               (quantity.kind == Kind::Share && word(at).is("a an of"))) {
            ++at;
        }
        // In "four $20 bills", the sign belongs to the next number.
        const bool isNextSign = word(at).is("$ € £") && word(at + 1).isDigits() && word(at).end == word(at + 1).start;
        if (quantity.unit == nullptr && !isNextSign && word(at).clause == clause && quantity.kind != Kind::Multiple) {
            quantity.unit = word(at).unit;
        }
        // "A four-week month" has four weeks a month.
        const bool isSpan =
            quantity.unit != nullptr && jointAfter(quantity.last) == '-' && word(at + 1).unit != nullptr;
        quantity.per = word(at).is("mph kph") ? unitNamed("hour") : isSpan ? word(at + 1).unit : nullptr;
        for (const int end = at + 5;
             quantity.per == nullptr && at < end && word(at).clause == clause && !word(at).isDigits(); ++at) {
            if (word(at).is("per a an each every /")) {
                quantity.per = word(at + 1).unit;
            } else if (word(at).text.ends_with("ly")) {
                quantity.per = word(at).unit;
            }
        }
    }

    const Question& m_question;
    std::vector<std::pair<qsizetype, qsizetype>> m_spelled;
    std::size_t m_next = 0;
    std::vector<Quantity> m_found;
};

} // namespace

std::vector<Quantity> readQuantities(const Question& question) {
    return Reader(question).readAll();
}

} // namespace pal::explain
