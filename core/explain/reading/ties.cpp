#include "core/explain/reading/ties.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace pal::explain {
namespace {

using Form = Use::Form;
using Kind = Quantity::Kind;

/// Past this many pairs of a quantity and a number, a question is a table, and nothing is tied.
constexpr std::size_t maxPairs = 250'000;

struct Candidate {
    Tie tie;
    double score = 0;
    const Term* partner = nullptr; ///< The denominator that goes with a numerator.
};

/// The number that divides the product that this one is a factor of: the 3 of `2 / 3` and of `x * 2 / 3`.
const Term* divisorOf(const Term& number, double wanted) {
    const Term* top = &number;
    while (top->users.size() == 1 && (top->users[0]->op == Op::Multiply || top->users[0]->isQuotient()) &&
           (top->users[0]->op == Op::Multiply || top->users[0]->inputs[0] == top)) {
        top = top->users[0];
        for (const Term* part :
             {top, static_cast<const Term*>(top->inputs[0]), static_cast<const Term*>(top->inputs[1])}) {
            if (part->isQuotient() && part->inputs[1]->op == Op::Number && part->inputs[1]->is(wanted)) {
                return part->inputs[1];
            }
        }
    }
    const Term* user = number.users.empty() ? nullptr : number.users[0];
    const bool paired =
        user != nullptr && (user->calls("Fraction Rational") || number.inText) && user->inputs.size() == 2;
    return paired && user->inputs[0] == &number && user->inputs[1]->is(wanted) ? user->inputs[1] : nullptr;
}

bool divides(const Term& number) {
    return std::ranges::any_of(number.users,
                               [&](const Term* user) { return user->isQuotient() && user->inputs[1] == &number; });
}

/// The ways in which the number may spell the quantity. The plainest scores highest.
std::optional<Candidate> spelling(const Quantity& quantity, const Term& number) {
    const double value = *number.value;
    const auto linear = [&](double factor, double offset, double score) {
        return same(offset + factor * quantity.value, value)
                   ? std::optional(Candidate{{&quantity, &number, Form::Linear, factor, offset}, score})
                   : std::nullopt;
    };
    std::optional<Candidate> found;
    const auto attempt = [&](double factor, double offset, double score) {
        found = found ? found : linear(factor, offset, score);
    };
    if (quantity.kind == Kind::Share && same(quantity.value * quantity.denominator, value)) {
        if (const Term* below = divisorOf(number, quantity.denominator)) {
            return Candidate{{&quantity, &number, Form::Numerator}, 14, below};
        }
    }
    attempt(quantity.value < 0 ? -1 : 1, 0, quantity.kind == Kind::Percent ? 8 : 10);
    attempt(1 / quantity.scale, 0, 9);
    if (quantity.isPart()) {
        const double toPart = quantity.kind == Kind::Percent ? 0.01 : 1;
        attempt(toPart, 0, 10);
        attempt(toPart, 1, 7);
        attempt(-toPart, 1, 7);
        attempt(toPart * 100, 0, 4);
        attempt(toPart * 100, 100, 4);
        attempt(-toPart * 100, 100, 4);
    }
    if (!found && (quantity.isPart() || quantity.kind == Kind::Multiple) && same(quantity.part() * value, 1)) {
        const double score = quantity.kind != Kind::Share ? 3 : divides(number) ? 11 : 7;
        return Candidate{{&quantity, &number, Form::Reciprocal, quantity.kind == Kind::Percent ? 100.0 : 1.0}, score};
    }
    if (quantity.kind == Kind::Moment && quantity.value < 12) {
        attempt(1, 12, 3);
    }
    for (const double factor : quantity.unit == nullptr ? std::span<const double>() : factorsOf(*quantity.unit)) {
        attempt(factor, 0, 3);
        if (!isWhole(value) || quantity.value > 31) {
            attempt(1 / factor, 0, 3);
        }
    }
    return found;
}

/// How well the name that the number is given, and what is done with it, go with the words around the quantity.
double fit(const Question& question, const Quantity& quantity, const Term& number) {
    Stems stems = number.owner == nullptr ? Stems() : number.owner->stems;
    if (!number.name.empty()) {
        stems = stemsOfName(number.name);
    }
    double score = overlap(stems, question.after(quantity, 4)) + 0.7 * overlap(stems, question.before(quantity, 6)) +
                   0.3 * overlap(stems, question.sentenceAt(quantity.first));
    if (quantity.unit != nullptr && quantity.unit->dimension == Dimension::Money) {
        score += hasAny(stems, "cost price money dollar pay fee wage earning rate") ? 1 : 0;
    }
    const Term* user = number.users.empty() ? nullptr : number.users[0];
    if (user != nullptr && user->isArithmetic()) {
        const Word& next = question.word(quantity.last + 1);
        const bool scales = quantity.kind == Kind::Multiple || (quantity.isPart() && quantity.unit == nullptr) ||
                            (next.text == "times" && quantity.per == nullptr);
        if (scales || hasAny(question.after(quantity, 3), "more less fewer older younger than")) {
            score += scales != user->isSum() ? 1.5 : -1.5;
        }
        score += hasAny(question.after(quantity, 2), "as") ? 0.3 : 0;
    } else if (quantity.kind == Kind::Multiple) {
        score -= 1;
    }
    return score + (number.live ? 0.2 : 0) - (quantity.isMinor() ? 0.5 : 0);
}

class Matcher {
public:
    Matcher(const Question& question, const Flow& flow) : m_question(question) {
        for (const Term& term : flow.terms) {
            if (term.op == Op::Number) {
                m_numbers.push_back(&term);
            }
        }
    }

    std::vector<Tie> match() {
        if (m_numbers.size() * m_question.quantities().size() > maxPairs) {
            return {};
        }
        const std::vector<Candidate> candidates = ranked();
        // One number for each quantity first, so that two equal quantities do not both go to one number.
        for (const Candidate& candidate : candidates) {
            if (!m_tiedQuantities.contains(candidate.tie.quantity)) {
                accept(candidate);
            }
        }
        for (const Candidate& candidate : candidates) {
            const Term& number = *candidate.tie.number;
            const bool isConversion =
                *number.value >= 7 && isCommonKnowledge(*number.value, m_question) &&
                (number.owner == nullptr || number.owner->inputs[0] != &number ||
                 overlap(number.owner->stems, m_question.clauseAt(candidate.tie.quantity->first)) < 2);
            if (candidate.score >= 7 && !isConversion) {
                accept(candidate);
            }
        }
        fold();
        return std::move(m_ties);
    }

private:
    [[nodiscard]] std::vector<Candidate> ranked() const {
        std::vector<Candidate> candidates;
        for (const Term* number : m_numbers) {
            const bool structural = isStructural(*number, m_question);
            for (const Quantity& quantity : m_question.quantities()) {
                auto candidate = spelling(quantity, *number);
                if (!candidate ||
                    (structural && candidate->partner == nullptr && (quantity.isMinor() || candidate->score < 10))) {
                    continue;
                }
                candidate->score += fit(m_question, quantity, *number) - (structural && !candidate->partner ? 8 : 0);
                const bool overHundred = quantity.kind == Kind::Percent && divisorOf(*number, 100) != nullptr;
                candidate->score += overHundred ? 3 : 0;
                candidates.push_back(*candidate);
            }
        }
        std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
        return candidates;
    }

    void accept(const Candidate& candidate) {
        if (!m_tiedNumbers.contains(candidate.tie.number) && !m_tiedNumbers.contains(candidate.partner)) {
            keep(candidate.tie);
            if (candidate.partner != nullptr) {
                keep({candidate.tie.quantity, candidate.partner, Form::Denominator});
            }
        }
    }

    void keep(const Tie& tie) {
        m_ties.push_back(tie);
        m_tiedNumbers.insert(tie.number);
        m_tiedQuantities.insert(tie.quantity);
    }

    /// A number that is left over may be one sum on a quantity that is left over: 3 hours, for "from 1 to 4".
    void fold() {
        constexpr std::size_t maxQuantities = 30;
        const auto& quantities = m_question.quantities();
        for (const Term* number : m_numbers) {
            if (quantities.size() > maxQuantities || m_tiedNumbers.contains(number) || number->is(1) ||
                isStructural(*number, m_question)) {
                continue;
            }
            for (const Quantity& left : quantities) {
                const bool scales = left.isPart() || left.kind == Kind::Multiple;
                if (m_tiedQuantities.contains(&left) ||
                    (!scales && *number->value >= 7 && isCommonKnowledge(*number->value, m_question))) {
                    continue;
                }
                if (restates(left, *number)) {
                    keep({&left, number, Form::Folded});
                    break;
                }
                const auto other = std::ranges::find_if(quantities, [&](const Quantity& right) {
                    return &left != &right && combine(left, right, *number->value);
                });
                if (other != quantities.end()) {
                    keep({&left, number, Form::Folded});
                    keep({&*other, number, Form::Folded});
                    break;
                }
            }
        }
    }

    /// A price that is rounded as the question asks, or 80 for "an hour and 20 minutes".
    [[nodiscard]] bool restates(const Quantity& quantity, const Term& number) const {
        const Unit* larger = m_question.word(quantity.first - 2).unit;
        if (larger != nullptr && quantity.unit != nullptr && m_question.word(quantity.first - 1).text == "and") {
            const double ratio = larger->size / quantity.unit->size;
            return number.is(ratio + quantity.value) || number.is(1 + quantity.value / ratio);
        }
        return !isWhole(quantity.value) && number.is(std::round(quantity.value)) &&
               m_question.mentions("nearest round");
    }

    static bool combine(const Quantity& left, const Quantity& right, double value) {
        const double a = left.part();
        const double b = right.part();
        if ((left.kind == Kind::Moment) != (right.kind == Kind::Moment)) {
            return false;
        }
        if (left.kind != Kind::Moment && (left.isMinor() || right.isMinor())) {
            return false;
        }
        if (left.kind == Kind::Moment) {
            return same(std::abs(a - b), value) || same(12 - std::abs(a - b), value);
        }
        const auto inUnitOf = [](const Quantity& from, const Quantity& to) {
            const bool converts = from.unit && to.unit && from.unit->dimension == to.unit->dimension;
            return converts ? from.value * from.unit->size / to.unit->size : from.part();
        };
        const auto isConverted = [&](double factor) { return same(a * b * factor, value); };
        if (right.unit != nullptr && left.unit == nullptr && (left.isPart() || left.kind == Kind::Multiple) &&
            std::ranges::any_of(factorsOf(*right.unit), isConverted)) {
            return true;
        }
        const bool adds = (left.isPart() && left.unit == nullptr) == (right.isPart() && right.unit == nullptr) &&
                          left.kind != Kind::Multiple && right.kind != Kind::Multiple;
        return (adds && (same(inUnitOf(left, right) + b, value) || same(a + inUnitOf(right, left), value) ||
                         same(std::abs(a - b), value))) ||
               (a != 1 && b != 1 && (same(a * b, value) || same(a, value * b) || same(b, value * a)));
    }

    const Question& m_question;
    std::vector<const Term*> m_numbers;
    std::vector<Tie> m_ties;
    std::set<const Term*> m_tiedNumbers;
    std::set<const Quantity*> m_tiedQuantities;
};

} // namespace

std::vector<Tie> findTies(const Question& question, const Flow& flow) {
    return Matcher(question, flow).match();
}

bool isStructural(const Term& number, const Question& question) {
    const Term* user = number.users.empty() ? nullptr : number.users[0];
    if (user == nullptr) {
        return false;
    }
    const auto isPart = [](const Term* term) { return term->value && *term->value > 0 && *term->value < 1; };
    const bool isPlaces = user->calls("round") && user->inputs[0] != &number;
    const bool isRoot = user->op == Op::Power && user->inputs[1] == &number && number.is(0.5);
    const bool roundsUp = std::ranges::any_of(user->users, [&](const Term* step) {
        return user->op == Op::Add && user->inputs[1] == &number && dividesRoundingUp(*step);
    });
    return number.is(0) || number.node->role == "slice" || isPlaces || isRoot || roundsUp ||
           (number.is(1) && (user->op == Op::Negate || user->calls("range") ||
                             (user->isSum() && (user->repeated || std::ranges::any_of(user->inputs, isPart))))) ||
           (number.is(100) && (user->op == Op::Multiply || divides(number)) &&
            question.mentions("% percent percentage"));
}

bool isCommonKnowledge(double value, const Question& question) {
    struct Fact {
        WordList words;
        std::vector<double> numbers;
    };
    static const std::vector<Fact> facts{
        {"dozen", {12}},
        {"% percent percentage", {100}},
        {"thousand kilowatt k", {1000}},
        {"million", {1e6}},
        {"quarter", {25, 0.25, 4, 3}},
        {"dime", {10, 0.1}},
        {"nickel", {5, 0.05, 20}},
        {"weekday weekend monday friday saturday sunday", {5, 2, 7}},
        {"fortnight", {14}},
        {"leg", {2, 4, 6, 8}},
        {"wheel tire", {2, 3, 4}},
        {"triangle angle circle degree", {3, 90, 180, 360}},
        {"square rectangle rectangular perimeter", {2, 4}},
        {"circle circular round radius diameter pi cylinder sphere wheel",
         {3.14, 3.142, 3.1416, 3.14159, 3.141592, 3.141593}},
        {"celsius fahrenheit", {5, 9, 32, 1.8}},
        {"die dice cube", {6}},
        {"alphabet", {26}},
        {"deck", {52, 13}},
        {"noon midnight am pm", {12, 24, 60}},
        {"january february march april may june july august september october november december", {28, 29, 30, 31}},
    };
    const auto isOfUnit = [&](const Word& word) {
        const Unit* unit = word.unit;
        return unit != nullptr && converts(*unit, value);
    };
    return std::ranges::any_of(facts,
                               [&](const auto& fact) {
                                   return std::ranges::count(fact.numbers, value) != 0 && question.mentions(fact.words);
                               }) ||
           std::ranges::any_of(question.words(), isOfUnit);
}

} // namespace pal::explain
