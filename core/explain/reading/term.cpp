#include "core/explain/reading/flow.h"
#include "core/explain/reading/units.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pal::explain {
namespace {

std::optional<double> resultOfCall(const Term& call) {
    const bool spread = call.inputs.size() == 1 && call.inputs[0]->source().op == Op::Collection;
    std::vector<double> values;
    for (const Term* input : spread ? call.inputs[0]->source().inputs : call.inputs) {
        if (!input->value && !(spread && call.name == "len")) {
            return std::nullopt;
        }
        values.push_back(input->value.value_or(0));
    }
    if (values.empty()) {
        return std::nullopt;
    }
    if (call.calls("min max")) {
        return call.name == "min" ? std::ranges::min(values) : std::ranges::max(values);
    }
    if (spread) {
        return call.name == "sum"   ? std::optional(std::accumulate(values.begin(), values.end(), 0.0))
               : call.name == "len" ? std::optional(static_cast<double>(values.size()))
                                    : std::nullopt;
    }
    const double first = values[0];
    if (values.size() == 2) {
        const double places = std::pow(10, values[1]);
        return call.calls("Fraction Rational") ? std::optional(first / values[1])
               : call.name == "round"          ? std::optional(std::nearbyint(first * places) / places)
                                               : std::nullopt;
    }
    return values.size() > 2                                        ? std::nullopt
           : call.calls("float Decimal Fraction Rational simplify") ? std::optional(first)
           : call.name == "abs"                                     ? std::optional(std::abs(first))
           : call.name == "int"                                     ? std::optional(std::trunc(first))
           : call.name == "round"                                   ? std::optional(std::nearbyint(first))
           : call.name == "floor"                                   ? std::optional(std::floor(first))
           : call.calls("ceil ceiling")                             ? std::optional(std::ceil(first))
                                                                    : std::nullopt;
}

/// A negation and a variable have only `left`.
double applied(Op op, double left, double right) {
    switch (op) {
    case Op::Add:
        return left + right;
    case Op::Subtract:
        return left - right;
    case Op::Multiply:
        return left * right;
    case Op::Divide:
        return left / right;
    case Op::FloorDivide:
        return std::round((left - std::fmod(left, right)) / right) -
               (left * right < 0 && std::fmod(left, right) != 0 ? 1 : 0);
    case Op::Negate:
        return -left;
    case Op::Variable:
        return left;
    default:
        return std::pow(left, right);
    }
}

} // namespace

bool Term::isRounding() const {
    return !inputs.empty() && calls("int float round str simplify ceil ceiling floor Decimal");
}

bool Term::is(double number) const {
    return value && same(*value, number);
}

const Term& Term::source() const {
    const Term* at = this;
    while (at->op == Op::Variable) {
        at = at->inputs.front();
    }
    return *at;
}

bool Term::isConstant() const {
    return op == Op::Number ||
           ((isArithmetic() || op == Op::Negate) && value && std::ranges::all_of(inputs, &Term::isConstant));
}

std::optional<double> Flow::answerWith(std::span<const std::pair<const Term*, double>> numbers) const {
    std::vector<std::optional<double>> values(terms.size());
    std::vector<bool> moved(terms.size());
    for (const auto& [number, value] : numbers) {
        values[number->index] = value;
        moved[number->index] = true;
    }
    for (const Term& term : terms) {
        if (!term.live || moved[term.index]) {
            continue;
        }
        if (std::ranges::none_of(term.inputs, [&](const Term* input) { return moved[input->index]; })) {
            values[term.index] = term.value;
            continue;
        }
        const auto left = values[term.inputs.front()->index];
        const auto right = values[term.inputs.back()->index];
        const bool handsOn = term.op == Op::Variable || term.isRounding();
        if (!left || !right || !(handsOn || term.isArithmetic() || term.op == Op::Negate)) {
            return std::nullopt;
        }
        values[term.index] = handsOn ? *left : applied(term.isQuotient() ? Op::Divide : term.op, *left, *right);
        moved[term.index] = true;
    }
    const auto result = answer != nullptr && moved[answer->index] ? values[answer->index] : std::nullopt;
    return result && std::isfinite(*result) ? result : std::nullopt;
}

Pull Flow::pullOf(const Term& value) const {
    std::vector<Pull> pulls(terms.size());
    std::vector<std::pair<const Term*, bool>> open{{&value, true}};
    while (!open.empty()) {
        const auto [term, raises] = open.back();
        open.pop_back();
        Pull& pull = pulls[term->index];
        if (std::exchange(raises ? pull.raises : pull.lowers, true)) {
            continue;
        }
        for (const Term* user : term->users) {
            const bool turns =
                user->op == Op::Negate || ((user->op == Op::Subtract || user->isQuotient()) && user->inputs[1] == term);
            const auto isBelowZero = [](const Term* input) { return input->value.value_or(0) < 0; };
            const bool isPlain = user->op == Op::Other || user->op == Op::Call
                                     ? user->isRounding() || user->calls("sum")
                                     : user->isSum() || std::ranges::none_of(user->inputs, isBelowZero);
            open.emplace_back(user, raises != turns);
            if (!isPlain && user->op != Op::Variable) {
                open.emplace_back(user, raises == turns);
            }
        }
    }
    return answer == nullptr ? Pull() : pulls[answer->index];
}

std::ptrdiff_t Flow::sums() const {
    return std::ranges::count_if(terms, [](const Term& term) { return term.live && term.isArithmetic(); });
}

bool dividesRoundingUp(const Term& term) {
    if (term.op != Op::FloorDivide || !term.inputs[0]->isSum() || !term.inputs[1]->value) {
        return false;
    }
    const Term& last = *term.inputs[0]->inputs[1];
    return last.is(term.inputs[0]->op == Op::Add ? *term.inputs[1]->value - 1 : 1);
}

std::vector<const Term*> addendsOf(const Term& sum) {
    std::vector<const Term*> addends;
    const Term* rest = &sum;
    for (; rest->op == Op::Add; rest = rest->inputs[0]) {
        addends.push_back(rest->inputs[1]);
    }
    addends.push_back(rest);
    return addends;
}

std::optional<double> compute(const Term& term) {
    std::optional<double> value;
    if (term.op == Op::Call) {
        value = resultOfCall(term);
    } else if (term.inputs.empty() || !term.inputs.front()->value || !term.inputs.back()->value) {
        return std::nullopt;
    } else if (term.isArithmetic() || term.op == Op::Variable || term.op == Op::Negate) {
        value = applied(term.op, *term.inputs.front()->value, *term.inputs.back()->value);
    }
    return value && std::isfinite(*value) ? value : std::nullopt;
}

} // namespace pal::explain
