#include "core/explain/reading/flow.h"
#include "core/explain/reading/units.h"

#include <algorithm>
#include <cmath>

namespace pal::explain {
namespace {

using Row = std::vector<double>;

/// The `Symbol("x")` of an assignment, or one of the values that `symbols("x y")` is unpacked into.
bool isUnknown(const Term& term) {
    const Term& call = term.op == Op::Other && term.inputs.size() == 1 ? *term.inputs[0] : term;
    return call.calls("Symbol symbols") && !term.users.empty() && term.users[0]->op == Op::Variable;
}

/// As `compute`, but it also reads `solution[x]`, `solve(equation, x)[0]` and `expression.subs(x, value)`.
std::optional<double> solvedValue(const Term& term) {
    if (term.calls("subs evalf") && !term.inputs.empty() && term.inputs[0]->inputs.size() == 1) {
        return term.inputs[0]->inputs[0]->value;
    }
    if (term.op != Op::Other || term.node->kind != "Subscript" || term.inputs.size() != 2) {
        return compute(term);
    }
    const Term& whole = term.inputs[0]->source();
    const Term& key = term.inputs[1]->source();
    const bool isOnlyRoot = whole.calls("solve") && whole.inputs.size() == 2 && key.is(0);
    return isUnknown(key) ? key.value : isOnlyRoot ? whole.inputs[1]->value : std::nullopt;
}

/// Gauss and Jordan's elimination. Each row ends in its right-hand side.
std::optional<Row> solveLinear(std::vector<Row> rows) {
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const auto rest = std::span(rows).subspan(at);
        std::swap(rows[at], *std::ranges::max_element(rest, {}, [&](const Row& row) { return std::abs(row[at]); }));
        const Row pivot = rows[at];
        if (std::abs(pivot[at]) < 1e-9) {
            return std::nullopt;
        }
        for (Row& row : rows) {
            const double times = &row == &rows[at] ? 0 : row[at] / pivot[at];
            std::ranges::transform(row, pivot, row.begin(), [&](double own, double by) { return own - times * by; });
        }
    }
    Row solution;
    for (const Row& row : rows) {
        solution.push_back(row.back() / row[solution.size()]);
    }
    return solution;
}

class System {
public:
    explicit System(std::deque<Term>& terms) : m_terms(terms) {
        for (Term& term : terms) {
            if (term.live && isUnknown(term)) {
                m_unknowns.push_back(&term);
            } else if (term.live && term.calls("Eq") && term.inputs.size() == 2) {
                m_equations.push_back(&term);
            } else if (term.live && term.calls("solve") && !term.inputs.empty() && term.inputs[0]->source().isSum()) {
                m_equations.push_back(term.inputs[0]);
            }
        }
    }

    /// Only linear equations are solved: their slopes are measured once, and the result is put to the test.
    void solve() {
        constexpr std::size_t maxUnknowns = 8;
        const std::size_t size = m_unknowns.size();
        if (size == 0 || size > maxUnknowns || size != m_equations.size()) {
            return;
        }
        const Row start(size, 1);
        const Row errors = errorsAt(start);
        std::vector<Row> rows(size);
        for (std::size_t unknown = 0; unknown < size; ++unknown) {
            Row point = start;
            ++point[unknown];
            const Row moved = errorsAt(point);
            for (std::size_t at = 0; at < size; ++at) {
                rows[at].push_back(moved[at] - errors[at]);
            }
        }
        for (std::size_t at = 0; at < size; ++at) {
            rows[at].push_back(errors[at]);
        }
        Row solution = solveLinear(rows).value_or(Row(size, NAN));
        for (double& value : solution) {
            value = isWhole(value) ? 1 - std::round(value) : 1 - value;
        }
        if (!std::ranges::all_of(errorsAt(solution), [](double error) { return std::abs(error) < 1e-6; })) {
            errorsAt(Row(size, NAN));
        }
    }

private:
    /// Gives the unknowns these values, or none for a NaN, and returns how far each equation is from holding.
    Row errorsAt(const Row& point) {
        for (std::size_t at = 0; at < point.size(); ++at) {
            m_unknowns[at]->value = std::isfinite(point[at]) ? std::optional(point[at]) : std::nullopt;
        }
        for (Term& term : m_terms) {
            if (term.op != Op::Number && !isUnknown(term)) {
                term.value = solvedValue(term);
            }
        }
        Row errors;
        for (const Term* equation : m_equations) {
            errors.push_back(equation->op == Op::Call
                                 ? equation->inputs[0]->value.value_or(NAN) - equation->inputs[1]->value.value_or(NAN)
                                 : equation->value.value_or(NAN));
        }
        return errors;
    }

    std::deque<Term>& m_terms;
    std::vector<Term*> m_unknowns;
    std::vector<const Term*> m_equations;
};

} // namespace

void solveEquations(std::deque<Term>& terms) {
    System(terms).solve();
}

} // namespace pal::explain
