#include "core/teach/sums/doubts.h"

#include "core/explain/reading/units.h"
#include "core/explain/reading/words.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace pal::sums {
namespace {

using enum Token::Kind;
using Words = std::set<std::string>;

constexpr std::string_view workingWords = "plus minus times twice thrice half double doubled triple tripled squared "
                                          "cubed root than divided multiplied mod modulo pi factorial negative";

void addUnitWords(const Item& item, Words& words) {
    if (item.token->money) {
        words.insert("dollar");
    }
    for (const Token& word : item.unit) {
        if (word.kind == Word) {
            const explain::Stems stems = explain::stemsOfName(word.text);
            words.insert(stems.begin(), stems.end());
        }
    }
}

Words unitWordsOf(const Side& side) {
    Words words;
    for (const Item& item : side.items) {
        addUnitWords(item, words);
    }
    return words;
}

/// What a result counts: "dollar", "apple"; empty if it does not say.
std::string unitOf(const Item& item) {
    const bool named = !item.unit.empty() && item.unit[0].kind == Word &&
                       (explain::isContent(item.unit[0].text) || item.unit[0].isWord("m g l h"));
    return item.token->money ? "dollar" : named ? explain::stemsOfName(item.unit[0].text).front() : "";
}

const explain::Unit* measureNamed(const std::string& word) {
    return explain::unitNamed(word == "m"   ? "meter"
                              : word == "g" ? "gram"
                              : word == "l" ? "liter"
                              : word == "h" ? "hour"
                                            : word);
}

bool isWithin(const Mismatch& mismatch, const mpq_class& share) {
    return abs(mismatch.value - mismatch.stated) <= abs(mismatch.value) * share;
}

/// "x + 3 + 4 = 9", "half of the 3 + 5", "Day 1 - 3 * 4"
bool startsEarlier(const Side& side) {
    const Token& before = side.before();
    const bool adds = side.hasOperator("+ -");
    const bool isLabel = before.capital && adds && side.items[0].token->text.size() <= 2 &&
                         (side.before(1).kind == Word ||
                          before.isWord("day week month year step part round case option january february march april "
                                        "may june july august september october november december"));
    qsizetype back = 0;
    while (back < 3 && side.before(back).isWord("of the a an his her their that")) {
        ++back;
    }
    const Token& leading = side.before(back);
    return before.kind == Operator || before.kind == Unknown || before.kind == Number || before.kind == Close ||
           isLabel || leading.isWord(workingWords) || (back > 0 && leading.kind == Number) ||
           leading.isWord("third thirds quarter quarters fourth fifth tenth") ||
           (before.isWord("and to from by") && side.before(1).kind == Number && side.before(2).kind != Equals) ||
           (before.kind == Word && side.items[0].token->kind == Operator);
}

/// "= 2 * x", "= 1 hour 20 minutes", "= 2 and a half", "= 2 (mod 5)"
bool endsLater(const Side& side) {
    const Token& after = side.after();
    const auto& unit = side.items.back().unit;
    const bool inParts =
        after.isWord("and") && (side.tokens->fractionAt(side.end + 1) || side.after(2).isWord("half third quarter"));
    const bool smallerUnit = !unit.empty() && measureNamed(unitOf(side.items.back())) != nullptr &&
                             (after.kind == Number || (after.isWord("and") && side.after(1).kind == Number)) &&
                             unit.size() == 1;
    return inParts || smallerUnit ||
           (unit.empty() ? after.kind == Unknown || after.kind == Number || after.kind == Operator ||
                               (after.kind == Open && side.after(1).kind == Unknown) ||
                               (after.is(Stop, ".") && side.after(1).kind == Unknown && side.after(1).glued)
                         : unit.size() == 1 && (after.kind == Operator || (after.kind == Unknown && after.glued)));
}

/// Words that work on a number, or that may be variables: "3 squared", "2m + 3", "2(width)".
bool hasActiveWords(const Side& side, const Side& result) {
    const bool isResult = &side == &result;
    const bool isMeasured = measureNamed(unitOf(result.items.back())) != nullptr && !result.has(&Token::money);
    return std::ranges::any_of(side.items, [&](const Item& item) {
        if (item.unit.empty()) {
            return false;
        }
        const Token& first = item.unit[0];
        const bool isVariable =
            (first.glued && first.kind != Operator && !measureNamed(unitOf(item)) && item.scale() == 1) ||
            (first.kind == Word && first.text.size() == 1 && !isMeasured && (first.glued || item.unit.size() == 1));
        const auto words =
            isResult && &item == &side.items.back() ? item.unit.first(first.kind == Open ? 2 : 1) : item.unit;
        return isVariable || std::ranges::any_of(words, [&](const Token& word) {
                   return word.isWord(workingWords) && !(word.text == "times" && isResult);
               });
    });
}

/// "2 hours + 30 minutes = 2.5", "3 * 50 = $1.50", "2 * 3 pairs = 12 shoes"
bool convertsUnits(const Mismatch& mismatch) {
    const Words given = unitWordsOf(mismatch.worked);
    const std::string wanted = unitOf(mismatch.result.items.back());
    const double ratio = mismatch.value == 0 ? 0 : std::abs(mpq_class(mismatch.stated / mismatch.value).get_d());
    const auto kindOf = [](const explain::Unit* unit) {
        return unit->dimension == explain::Dimension::Calendar ? explain::Dimension::Clock : unit->dimension;
    };
    std::set<const explain::Unit*> measures;
    std::set<explain::Dimension> kinds;
    Words all = given;
    all.insert(wanted);
    for (const std::string& word : all) {
        if (const explain::Unit* unit = measureNamed(word)) {
            measures.insert(unit);
            kinds.insert(kindOf(unit));
        }
    }
    if (measures.size() > kinds.size()) { // No conversion is as close as a slip in a product may be.
        return mismatch.worked.hasOperator("+ -") || !isWithin(mismatch, {1, 20});
    }
    if (mismatch.worked.has(&Token::money) && wanted != "dollar" && abs(mismatch.value * 100 - mismatch.stated) < 1) {
        return true; // A number is in cents.
    }
    if (wanted.empty() || given.contains(wanted) || ratio == 0) {
        return false;
    }
    const explain::Unit* unit = measureNamed(wanted);
    return (unit != nullptr && explain::converts(*unit, ratio)) ||
           (!given.empty() && (explain::isWhole(ratio) || explain::isWhole(1 / ratio)));
}

/// "3 pens + 2 books = $13", "2 cows + 3 hens = 14 legs"
bool addsUnlikeThings(const Mismatch& mismatch) {
    Words things;
    for (const Item& item : mismatch.worked.items) {
        if (const std::string unit = unitOf(item); !unit.empty()) {
            things.insert(unit);
        }
    }
    const std::string wanted = unitOf(mismatch.result.items.back());
    return mismatch.worked.hasOperator("+ -") && !mismatch.worked.hasOperator("* /") && !things.contains(wanted) &&
           (wanted == "dollar" ? !things.empty() : things.size() > 1 && !isWithin(mismatch, {1, 4}));
}

/// "$50 + 10% = $55", "20% of 30 + 20 = 10"
bool takesShareLoosely(const Mismatch& mismatch) {
    const Side& side = mismatch.worked;
    const Tokens& at = *side.tokens;
    const bool addsPercent = std::ranges::any_of(side.items, [&](const Item& item) {
        return item.token->percent && at(item.index - 1).isOperator("+ -") && !at(item.index + 1).isOperator("* of");
    });
    return (addsPercent && !(side.items[0].token->percent && mismatch.result.has(&Token::percent))) ||
           (side.hasOperator("of") && side.hasOperator("+ -") && side.lastToken().kind != Close);
}

/// "1/4 of the class = 7", "pages 10-15 = 6 pages", "12/31 + 1 day = 1/1"
bool isNoArithmetic(const Mismatch& mismatch) {
    const Side& side = mismatch.worked;
    const bool isRange =
        side.items.size() == 3 && side.items[1].token->isOperator("-") && side.items[1].token->glued &&
        mismatch.stated > 0 &&
        (mismatch.value < 0 || measureNamed(unitOf(mismatch.result.items.back())) == measureNamed("hour"));
    const bool isShare =
        side.isFraction() && mismatch.value < 1 &&
        (!side.items.back().unit.empty() || (mismatch.stated >= 1 && !mismatch.result.has(&Token::percent)));
    const Words words = unitWordsOf(side);
    const bool isDate = side.hasOperator("+ -") && !side.hasOperator("*") && mismatch.result.isFraction() &&
                        side.tokens->fractionAt(side.first()) &&
                        (words.contains("day") || words.contains("week") || words.contains("month"));
    return isRange || isShare || isDate;
}

/// "10 / 3 = 4 buses", "0.33 * 300 = 100", "100/3 * 2 = 33.3 * 2"
bool isRoundedLoosely(const Mismatch& mismatch) {
    const auto hasCutDecimals = [](const Side& side) {
        return std::ranges::any_of(side.items, [](const Item& item) {
            const std::string& digits = item.token->text;
            return item.token->kind == Number && !item.token->isWhole() &&
                   (digits.ends_with("33") || digits.ends_with("66") || digits.ends_with("67") ||
                    digits.size() - digits.find('.') > 3);
        });
    };
    const bool toWhole =
        mismatch.stated.get_den() == 1 && mismatch.value.get_den() != 1 && abs(mismatch.value - mismatch.stated) < 1;
    const bool endless = mpq_class(mismatch.value * 1'000'000).get_den() != 1;
    // An estimate claims no more than its digits.
    const bool isEstimate = mismatch.equals.approximate &&
                            (!mismatch.result.isLone() || mismatch.result.lastToken().text.find_last_not_of('0') < 3);
    return toWhole || (isEstimate && isWithin(mismatch, {1, 20})) ||
           (!mismatch.result.isLone() && (endless || hasCutDecimals(mismatch.result)) && isWithin(mismatch, {1, 50})) ||
           (hasCutDecimals(mismatch.worked) && mismatch.worked.hasOperator("* / of") &&
            mismatch.stated.get_den() <= 4 && isWithin(mismatch, {1, 90}));
}

/// The dash that starts a line may be a bullet or a minus.
bool mistakesDash(const Mismatch& mismatch) {
    const Side& side = mismatch.worked;
    if (!side.before().is(Stop, "-") && !(side.before().is(Stop, "\n") && side.items[0].token->isOperator("-"))) {
        return false;
    }
    const std::vector<mpq_class> lead = side.lead().values();
    return mismatch.value == -mismatch.stated || (!lead.empty() && mismatch.value - 2 * lead[0] == mismatch.stated);
}

/// "The cost of 2 x 4 boards = 10 * 16" names a thing, and "32 + 54 + 12 = 32 + 54 = 86" starts on the work.
bool isHeading(const Mismatch& mismatch) {
    const Side& side = mismatch.worked;
    const Side& result = mismatch.result;
    const bool names = side.before().isWord("of for") && !side.before(1).isWord("total sum average") &&
                       (!result.isLone() || !side.items.back().unit.empty());
    const auto textOf = [](const Item& item) { return item.token->text; };
    const bool restarts =
        !result.isLone() && side.items.size() > result.items.size() && result.after().kind == Equals &&
        std::ranges::equal(std::span(side.items).first(result.items.size()), result.items, {}, textOf, textOf);
    return names || restarts;
}

/// "Is" says many things, and so does "=" after a long phrase.
bool isLooselyWorded(const Mismatch& mismatch) {
    const auto& unit = mismatch.worked.items.back().unit;
    const auto& resultUnit = mismatch.result.items.back().unit;
    if (!mismatch.equals.spelled) {
        return std::ranges::count(unit, Word, &Token::kind) > 3 && unit.back().kind == Word;
    }
    return !unit.empty() || !mismatch.result.isLone() || mismatch.worked.isFraction() ||
           mismatch.result.has(&Token::percent) ||
           (!resultUnit.empty() && resultUnit[0].isWord("more less fewer times short over under above below away"));
}

} // namespace

bool isInDoubt(const Mismatch& mismatch) {
    const bool resultFirst = mismatch.result.first() < mismatch.worked.first();
    return startsEarlier(resultFirst ? mismatch.result : mismatch.worked) ||
           endsLater(resultFirst ? mismatch.worked : mismatch.result) ||
           hasActiveWords(mismatch.worked, mismatch.result) || hasActiveWords(mismatch.result, mismatch.result) ||
           convertsUnits(mismatch) || addsUnlikeThings(mismatch) || takesShareLoosely(mismatch) ||
           isNoArithmetic(mismatch) || isRoundedLoosely(mismatch) || mistakesDash(mismatch) || isHeading(mismatch) ||
           isLooselyWorded(mismatch);
}

} // namespace pal::sums
