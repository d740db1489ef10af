#include "core/explain/reading/flow.h"
#include "core/explain/reading/units.h"

#include <algorithm>
#include <cmath>
#include <map>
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

std::optional<double> Flow::slopeOf(const Term& number) const {
    // An odd step, so that no two effects cancel by chance.
    constexpr double step = 0.3671875;
    std::map<const Term*, double> moved{{&number, *number.value + step}};
    for (const Term& term : terms) {
        if (term.live && std::ranges::any_of(term.inputs, [&](const Term* input) { return moved.contains(input); })) {
            if (!term.value || term.op == Op::FloorDivide || term.op == Op::Call) {
                return std::nullopt;
            }
            const auto valueOf = [&](const Term* input) {
                return moved.contains(input) ? moved[input] : *input->value;
            };
            moved[&term] = applied(term.op, valueOf(term.inputs.front()), valueOf(term.inputs.back()));
        }
    }
    return moved.contains(answer) ? std::optional((moved[answer] - *answer->value) / step) : std::nullopt;
}

std::ptrdiff_t Flow::sums() const {
    return std::ranges::count_if(terms, [](const Term& term) { return term.live && term.isArithmetic(); });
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
