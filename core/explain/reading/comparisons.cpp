#include "core/explain/reading/comparisons.h"

#include <algorithm>

namespace pal::explain {
namespace {

using Kind = Quantity::Kind;

/// 1 for "more" and its like, -1 for "less", and 0 for neither.
int directionIn(Words words) {
    return int(hasAny(words,
                      "more older taller longer heavier higher greater larger bigger farther further wider deeper")) -
           int(hasAny(words, "less fewer younger shorter lighter lower smaller cheaper"));
}

bool isMultiple(const Quantity& quantity, const Question& question) {
    return quantity.kind == Kind::Multiple || question.word(quantity.last + 1).text == "times";
}

/// "20 cats, which is half of" and "This is half of".
bool isSaidOfLastAmount(const Quantity& quantity, const Question& question) {
    const Word& pronoun = question.word(quantity.first - 2);
    return &quantity != question.quantities().data() &&
           question.word(quantity.first - 1).is("is was are were represent") &&
           (pronoun.text == "this" || (pronoun.text == "which" && quantity.first - std::prev(&quantity)->last <= 6));
}

/// The word after which the object stands: a "than", the second "as", or the "times" of "3 times the price".
std::optional<int> pivotOf(const Quantity& quantity, const Question& question, int direction, int end) {
    const int last = quantity.last + (question.word(quantity.last + 1).text == "times" ? 1 : 0);
    const Word& next = question.word(last + 1);
    const bool multiplies = isMultiple(quantity, question);
    if (last + 1 >= end || (direction == 0 && !multiplies && !quantity.isPart())) {
        return std::nullopt;
    }
    const bool namesMeasure = hasAny(question.between(last + 1, last + 4),
                                     "number amount price cost age size weight length height speed what that");

    const bool isDirect = multiplies
                              ? next.is("the what that this his her of") || next.capital
                              : quantity.unit == nullptr && (namesMeasure || isSaidOfLastAmount(quantity, question));
    if (direction != 0 || next.text == "as" || (multiplies && isDirect)) {
        for (int at = last + 2; at < end; ++at) {
            if (question.word(at).text == "than" || (direction == 0 && question.word(at).text == "as")) {
                return at;
            }
        }
    }
    if (direction == 0 && isDirect) {
        return last;
    }
    // "Twice as many" and "20% more" compare by themselves, where "6 more" only adds.
    return (multiplies || quantity.isPart()) && (direction != 0 || next.text == "as") ? std::optional(end - 1)
                                                                                      : std::nullopt;
}

Words subjectOf(const Quantity& quantity, const Question& question, int end) {
    // "Jo has 3 more than Al and 5 more than Cy" names Jo once.
    const Words clause = question.clauseAt(quantity.first);
    const int start = question.indexOf(clause.front());
    if (!clause.front().is("and but") || std::ranges::any_of(question.between(start, quantity.first), &Word::content)) {
        return question.between(start, end);
    }
    const int opening = question.indexOf(question.sentenceAt(quantity.first).front());
    return question.between(opening,
                            std::ranges::lower_bound(question.quantities(), opening, {}, &Quantity::first)->first);
}

std::optional<Comparison> comparisonAt(const Quantity& quantity, const Question& question) {
    constexpr int maxObjectWords = 6;
    const int end = question.indexOf(question.clauseAt(quantity.first).back()) + 1;
    const int direction = directionIn(question.after(quantity, 3));
    const auto pivot = pivotOf(quantity, question, direction, end);
    if (!pivot || quantity.value <= 0) {
        return std::nullopt;
    }
    Comparison said{&quantity, isMultiple(quantity, question) || (quantity.isPart() && quantity.unit == nullptr)};
    said.amount = !said.scales        ? direction * quantity.value
                  : direction == 0    ? quantity.part()
                  : quantity.isPart() ? 1 + direction * quantity.part()
                  : direction > 0     ? quantity.value
                                      : 1 / quantity.value;
    said.object = question.between(*pivot + 1, std::min(end, *pivot + 1 + maxObjectWords));
    said.whole = question.between(quantity.first, std::min(end, *pivot + 5));
    while (said.whole.size() > 2 && !said.whole.back().content && !said.whole.back().is("more many much that")) {
        said.whole = said.whole.first(said.whole.size() - 1);
    }
    said.isOfSum = hasAny(question.between(*pivot, end), "combined together") ||
                   hasAny(question.between(*pivot, std::min(end, *pivot + 3)), "sum");
    // In "twice the number of boys", the boys may be either side.
    const bool isUnclear =
        !question.word(*pivot).is("than as") &&
        (hasAny(said.object, "number amount") || (said.object.size() > 1 && !hasAny(said.object.subspan(1), "of") &&
                                                  std::ranges::none_of(said.object, &Word::capital)));
    said.refersBack = hasAny(question.between(*pivot + 1, std::min(end, *pivot + 3)), "that this") &&
                      question.word(*pivot + 2).text != "of";
    // What takes twice as long is half as fast.
    const bool isOfTime = said.scales && hasAny(question.after(quantity, 3), "long longer") &&
                          hasAny(question.before(quantity, 4), "take");
    if (isUnclear || isOfTime || said.refersBack || hasAny(said.object, "those it normal usual") || said.isOfSum) {
        said.object = {};
    }
    said.isOfLastAmount = isSaidOfLastAmount(quantity, question);
    // Between two owners, the thing that they own tells neither from the other.
    const bool ofOwners = !said.object.empty() && (said.object[0].capital || said.object[0].is("he she they his her"));
    said.subject = subjectOf(quantity, question, ofOwners ? quantity.first : *pivot);
    said.thing = ofOwners ? question.thingOf(quantity) : Words();
    if (const Quantity* next = &quantity + 1; !said.scales && &quantity != &question.quantities().back() &&
                                              next->first == *pivot + 1 &&
                                              (isMultiple(*next, question) || next->isPart())) {
        said.multiple = next;
    }
    return said;
}

} // namespace

std::vector<Comparison> readComparisons(const Question& question) {
    std::vector<Comparison> found;
    for (const Quantity& quantity : question.quantities()) {
        if (const auto said = comparisonAt(quantity, question)) {
            found.push_back(*said);
        }
    }
    return found;
}

} // namespace pal::explain
