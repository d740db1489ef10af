#include "core/teach/sums/equation.h"

#include "core/answer/expression.h"
#include "core/answer/number.h"
#include "core/teach/sums/doubts.h"

#include <QObject>

#include <algorithm>

namespace pal::sums {
namespace {

using enum Token::Kind;

mpq_class valueOf(const Token& number) {
    return answer::calculate(QString::fromStdString(number.text)).value_or(0);
}

/// What its last digit counts: 0.01 for 3.14. With `roughly`, zeros at the end count nothing: 100 for 1200.
mpq_class stepOf(const Token& number, bool roughly) {
    const std::string& digits = number.text;
    const std::size_t places = !number.isWhole()          ? digits.size() - digits.find('.') - 1
                               : roughly && digits != "0" ? digits.size() - digits.find_last_not_of('0') - 1
                                                          : 0;
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, places);
    return number.isWhole() ? mpq_class(power) : mpq_class(1, power);
}

/// "1.2 × 10^5"
bool isScientific(const Side& side) {
    const auto& items = side.items;
    return items.size() >= 5 && items.size() <= 8 && items[0].token->kind == Number &&
           items[1].token->isOperator("*") && items[2].token->text == "10" && items[3].token->isOperator("^") &&
           std::ranges::count(items, Number, [](const Item& item) { return item.token->kind; }) == 3;
}

bool saysRounded(const Side& result) {
    constexpr qsizetype reach = 6;
    for (qsizetype at = result.items.back().index + 1; at <= result.items.back().index + reach; ++at) {
        if ((*result.tokens)(at).isWord("rounded rounding approximately approx nearest")) {
            return true;
        }
    }
    return false;
}

/// One way to read both sides.
struct Candidate {
    const Side* result = nullptr;
    mpq_class value;
    mpq_class stated;

    /// 0 if they are equal, and 1 at most.
    [[nodiscard]] mpq_class distance() const {
        return value == stated ? mpq_class(0) : mpq_class(abs(value - stated) / (abs(value) + abs(stated)));
    }

    /// The number whose digits may have been rounded, if the result is one.
    [[nodiscard]] const Token* digits() const {
        const bool plain = result->isLone() && result->items.size() <= 2;
        return plain ? &result->lastToken() : isScientific(*result) ? result->items[0].token : nullptr;
    }

    /// What the digits are multiplied by: 0.01 for 15%.
    [[nodiscard]] mpq_class factor() const {
        return digits() == nullptr || stated == 0 ? mpq_class(1) : mpq_class(abs(stated) / valueOf(*digits()));
    }

    [[nodiscard]] bool holds(bool roughly) const {
        if (value == stated || digits() == nullptr) {
            return value == stated;
        }
        constexpr std::size_t floatDigits = 15;
        const mpq_class step = stepOf(*digits(), roughly) * factor();
        const mpq_class error = abs(value - stated);
        const bool hasDecimals = !digits()->isWhole();
        const bool isCut = hasDecimals && abs(stated) < abs(value) && error < step;
        const bool isFloat =
            hasDecimals && digits()->text.size() > floatDigits && error * 1'000'000'000'000L < abs(value);
        return error * 2 <= step || isCut || isFloat;
    }
};

Sum sumOf(const Side& worked, const Side& result) {
    const qsizetype start = std::min(worked.items[0].token->start, result.items[0].token->start);
    return {start, std::max(worked.lastToken().end, result.lastToken().end) - start, worked.text(), result.text()};
}

/// In the manner of the stated result.
QString rightText(const Candidate& candidate) {
    const Side& result = *candidate.result;
    if (result.isFraction() && candidate.value.get_den() < 10'000) {
        return QString::fromStdString(candidate.value.get_str());
    }
    if (!result.isLone() || candidate.digits() == nullptr) {
        return answer::toText(candidate.value);
    }
    const QString digits = answer::toText(candidate.value / candidate.factor());
    const Item& number = result.items.back();
    return (number.token->grouped && !digits.contains(u'…') ? groupedDigits(digits) : digits) +
           (number.token->percent ? "%"
            : number.scale() > 1  ? ' ' + QString::fromStdString(number.unit[0].text)
                                  : "");
}

/// The number in "= 3 remainder 2", "= 3 R2" or "= 3 boxes with 2 left over".
const Token* remainderAfter(const Side& result) {
    const Tokens& at = *result.tokens;
    constexpr qsizetype reach = 9;
    const qsizetype first = result.items.back().index + 1;
    bool named = false;
    for (qsizetype index = first; index < first + reach; ++index) {
        const Token& token = at(index);
        if (token.kind == Number) {
            constexpr std::string_view words = "left leftover remaining remainder";
            return token.isWhole() && (named || at(index + 1).isWord(words) || at(index + 2).isWord(words)) ? &token
                                                                                                            : nullptr;
        }
        if (token.kind != Word && token.kind != Open && token.kind != Equals && !token.is(Stop, ",")) {
            break;
        }
        named = named || token.isWord("remainder r rem");
    }
    return nullptr;
}

std::optional<Sum> checkDivision(const Side& worked, const Side& result, const Token& remainder) {
    const mpz_class dividend = valueOf(*worked.items[0].token).get_num();
    const mpz_class divisor = valueOf(worked.lastToken()).get_num();
    const mpq_class quotient = valueOf(result.lastToken());
    const auto phrase = [](const mpq_class& whole, const mpq_class& rest) {
        return QObject::tr("%1 remainder %2").arg(answer::toText(whole), answer::toText(rest));
    };
    Sum sum = sumOf(worked, result);
    sum.length = remainder.end - sum.start;
    sum.stated = phrase(quotient, valueOf(remainder));
    sum.right = phrase(mpz_class(dividend / divisor), mpz_class(dividend % divisor));
    sum.isSlip = quotient * divisor + valueOf(remainder) != dividend;
    Side bare = result; // The remainder is no unit, and no further term.
    bare.items[0].unit = {};
    bare.end = std::ssize(*result.tokens);
    const Mismatch mismatch{worked, bare, worked.after(), mpz_class(dividend / divisor), quotient};
    return sum.isSlip && isInDoubt(mismatch) ? std::nullopt : std::optional(sum);
}

bool dividesUnevenly(const Side& worked, const mpq_class& value) {
    return worked.items.size() == 3 && worked.items[0].token->isWhole() && worked.items[1].token->isOperator("/") &&
           worked.lastToken().isWhole() && value.get_den() != 1;
}

/// "13 = 3 * 4" states a result. "Day 2 = 3 * 4" and "5 pens = 5 * 2" name one.
bool statesResultFirst(const Side& left, const Side& right) {
    return left.items.back().unit.empty() && !left.has(&Token::percent) && !right.isFraction() &&
           (left.before().kind == Stop || left.before().kind == Open ||
            left.before().isWord("so since because that thus then and as"));
}

} // namespace

std::optional<Sum> checkEquation(const Side& left, const Side& right) {
    const Token& equals = left.after();
    const bool resultFirst = left.isLone();
    if (resultFirst && (right.isLone() || equals.spelled || right.after().kind == Equals)) {
        return std::nullopt;
    }
    if ((left.before().kind == Operator && left.before(1).kind == Unknown) ||
        (right.after().kind == Operator && right.after(1).kind == Unknown)) {
        return std::nullopt; // Algebra, or a date.
    }
    const Side& worked = resultFirst ? right : left;
    const Side& result = resultFirst ? left : right;
    std::vector<mpq_class> values = worked.values();
    if (values.empty()) {
        return std::nullopt;
    }
    if (!resultFirst && result.items.size() == 1 && result.lastToken().isWhole() &&
        dividesUnevenly(worked, values[0])) {
        if (const Token* remainder = remainderAfter(result)) {
            return checkDivision(worked, result, *remainder);
        }
    }
    if (worked.has(&Token::percent) && worked.hasOperator("* of") && !result.has(&Token::percent) &&
        values.size() > 1) {
        values.erase(values.begin() + 1); // 20% of 50 is not 1,000.
    }

    // In "2 + 3 = 5 * 2 = 10", the first sum's result is only the start of the next.
    const Side lead = result.lead();
    const bool runsOn = lead.items.size() < result.items.size() && !isScientific(result);
    std::vector<Candidate> candidates;
    for (const Side* side : {&result, &lead}) {
        for (const mpq_class& stated : side == &result || runsOn ? side->values() : std::vector<mpq_class>()) {
            for (const mpq_class& value : values) {
                candidates.push_back({side, value, stated});
            }
        }
    }
    if (candidates.empty() || candidates[0].result != &result) {
        return std::nullopt;
    }
    Token sign = equals;
    sign.approximate = equals.approximate || saysRounded(result);
    const auto holding =
        std::ranges::find_if(candidates, [&](const Candidate& one) { return one.holds(sign.approximate); });
    const bool isSlip = holding == candidates.end();
    const Candidate& meant = isSlip ? *std::ranges::min_element(candidates, {}, &Candidate::distance) : *holding;
    if (isSlip && ((resultFirst && !statesResultFirst(left, right)) ||
                   isInDoubt({worked, result, sign, meant.value, meant.stated}))) {
        return std::nullopt;
    }
    Sum sum = sumOf(worked, *meant.result);
    sum.right = rightText(meant);
    sum.isSlip = isSlip;
    return sum;
}

} // namespace pal::sums
