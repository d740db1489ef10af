#pragma once

#include "core/explain/reading/words.h"
#include "core/trace/syntax.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <span>

namespace pal::explain {

enum class Op : std::uint8_t {
    Number,
    Variable, ///< One assignment to a name. Its input is what was assigned.
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Power,
    Negate,
    Call,
    Collection,
    Merge, ///< What a name holds in or after a loop or a branch.
    Other,
};

/// One value in a program, and the values that it is made from.
struct Term {
    Op op = Op::Other;
    const trace::Node* node = nullptr;
    trace::Position start;
    trace::Position end;
    std::string_view name; ///< Of a variable, a called function, or the keyword that a number is passed by.
    Stems stems;           ///< Of a variable's name.
    std::vector<Term*> inputs;
    std::vector<Term*> users;
    Term* owner = nullptr;       ///< The variable that its statement assigns.
    std::optional<double> value; ///< Known where arithmetic alone decides it.
    bool live = false;           ///< The answer may depend on it.
    bool repeated = false;       ///< It is in a loop.
    bool inText = false;         ///< A number inside a string.
    std::size_t index = 0;       ///< In its flow.

    [[nodiscard]] int line() const { return start.line; }
    [[nodiscard]] bool isSum() const { return op == Op::Add || op == Op::Subtract; }
    [[nodiscard]] bool isQuotient() const { return op == Op::Divide || op == Op::FloorDivide; }
    [[nodiscard]] bool isArithmetic() const { return op >= Op::Add && op <= Op::Power; }
    [[nodiscard]] bool calls(const WordList& list) const { return op == Op::Call && among(name, list); }
    /// A call that leaves its number as it is, or nearly so.
    [[nodiscard]] bool isRounding() const;
    [[nodiscard]] bool is(double number) const;
    /// Past the names that only hand a value on.
    [[nodiscard]] const Term& source() const;
    /// Whether it is written in numbers alone, as `2 / 3` is.
    [[nodiscard]] bool isConstant() const;
};

/// The ways in which a value counts towards the answer. To take away or to divide by is to lower.
struct Pull {
    bool raises = false;
    bool lowers = false;
};

/// How values flow through a program, from its syntax tree alone. Where that leaves doubt, a value counts as used.
struct Flow {
    /// A program with more is read as if it were empty.
    static constexpr std::size_t maxTerms = 20'000;

    std::deque<Term> terms; ///< Each after its inputs, but for merges.
    const Term* answer = nullptr;

    /// `answerSource` is as in Execution. The terms point into `module`.
    Flow(const trace::Node& module, const trace::Source& source, std::string_view answerSource);
    Flow(const Flow&) = delete;
    Flow& operator=(const Flow&) = delete;

    /// The answer if some numbers had other values and nothing were rounded, where arithmetic alone decides it.
    [[nodiscard]] std::optional<double> answerWith(std::span<const std::pair<const Term*, double>> numbers) const;
    /// Both ways, where that cannot be told.
    [[nodiscard]] Pull pullOf(const Term& value) const;
    /// How many sums the answer rests on.
    [[nodiscard]] std::ptrdiff_t sums() const;
};

/// `(a + b - 1) // b`, also with `b - 1` worked out.
bool dividesRoundingUp(const Term& term);

/// The operands of `a + b + c`, as they are written.
std::vector<const Term*> addendsOf(const Term& sum);

/// Gives values to sympy's unknowns and to what follows from them, if the equations have just one solution.
void solveEquations(std::deque<Term>& terms);

/// The value of a term, given those of its inputs.
std::optional<double> compute(const Term& term);

/// Whether the term, or any that it is made from, passes the test. It looks at a few hundred at most.
template <typename Test>
bool drawsOn(const Term& term, const Test& test) {
    constexpr std::size_t maxSeen = 300;
    std::vector<const Term*> seen{&term};
    for (std::size_t at = 0; at < seen.size(); ++at) {
        if (test(*seen[at])) {
            return true;
        }
        for (const Term* input : seen[at]->inputs) {
            if (seen.size() < maxSeen && std::find(seen.begin(), seen.end(), input) == seen.end()) {
                seen.push_back(input);
            }
        }
    }
    return false;
}

} // namespace pal::explain
