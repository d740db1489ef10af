#include "core/explain/reading/flow.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <unordered_map>

namespace pal::explain {
namespace {

using trace::Node;
using Terms = std::vector<Term*>;

struct TooLarge {};

/// The tree comes from the program's own process, so an operator may have any number of operands.
Op opNamed(std::string_view name, std::size_t operands) {
    static const std::map<std::string_view, Op> ops{
        {"Add", Op::Add},    {"Sub", Op::Subtract},         {"Mult", Op::Multiply},
        {"Div", Op::Divide}, {"FloorDiv", Op::FloorDivide}, {"Pow", Op::Power},
        {"USub", Op::Negate}};
    const auto found = ops.find(name);
    return found == ops.end() || operands != (found->second == Op::Negate ? 1U : 2U) ? Op::Other : found->second;
}

/// The `grid` of `grid[i].cells`.
const Node* rootOf(const Node* path) {
    while (path != nullptr && (path->kind == "Attribute" || path->kind == "Subscript")) {
        path = path->child("value");
    }
    return path != nullptr && path->kind == "Name" ? path : nullptr;
}

/// The name whose object a node changes in place, as `items.append(x)` and `items[0] = x` do.
const Node* changedBy(const Node& node) {
    const Node* call = node.kind == "Expr" ? node.child("value") : &node;
    const Node* method = call != nullptr && call->kind == "Call" ? call->child("func") : nullptr;
    if (method != nullptr && method->kind == "Attribute" && (call != &node || among(method->text, "pop popleft"))) {
        return rootOf(method);
    }
    return node.stored && node.kind != "Name" ? rootOf(&node) : nullptr;
}

/// Goes through a program once, and through a function at each call, as if every branch were taken.
class Builder {
public:
    Builder(std::deque<Term>& terms, const trace::Source& source) : m_terms(terms), m_source(source) {}

    Term* answerOf(const Node& module, std::string_view answerSource) {
        run(module);
        const std::string_view name = answerSource.substr(answerSource.find(':') + 1);
        Term* answer = answerSource == "stdout" ? m_printed : answerSource == "last" ? m_last : nullptr;
        if (const auto function = m_functions.find(name);
            answerSource.starts_with("call:") && function != m_functions.end()) {
            answer = m_results.contains(name) ? m_results[name] : enter(*function->second, *function->second);
        } else if (answerSource.starts_with("var:")) {
            answer = lookUp(name);
        }
        for (const auto& [uncalled, function] : std::map(m_functions)) {
            if (!m_results.contains(uncalled)) {
                enter(*function, *function);
            }
        }
        return answer;
    }

    /// Whether values may have moved in ways that were not followed.
    [[nodiscard]] bool lostTrack() const { return m_lostTrack; }

private:
    struct Scope {
        std::map<std::string_view, Term*> names;
        const Node* function = nullptr;
        Terms returned;
    };

    struct Block {
        Terms conditions;
        bool isLoop = false;
    };

    Term* add(Op op, const Node& node, Terms inputs = {}, std::string_view name = {}) {
        if (m_terms.size() >= Flow::maxTerms) {
            throw TooLarge{};
        }
        Term& term = m_terms.emplace_back(Term{op, &node, node.start, node.end, name, {}, std::move(inputs)});
        term.index = m_terms.size() - 1;
        term.value = compute(term);
        term.repeated = std::ranges::any_of(m_blocks, &Block::isLoop);
        return &term;
    }

    Term* lookUp(std::string_view name) {
        for (auto scope = m_scopes.rbegin(); scope != m_scopes.rend(); ++scope) {
            if (const auto found = scope->names.find(name); found != scope->names.end()) {
                return found->second;
            }
        }
        return nullptr;
    }

    Term* constant(const Node& node) {
        Term*& known = m_constants[&node];
        if (known != nullptr) {
            return known;
        }
        double value = 0;
        const char* end = node.text.data() + node.text.size();
        if (const auto read = std::from_chars(node.text.data(), end, value);
            read.ptr == end && read.ec == std::errc()) {
            known = add(Op::Number, node);
            known->value = value;
            return known;
        }
        return known = add(Op::Other, node, numbersInText(node));
    }

    /// Dates and exact fractions are written as strings of digits.
    Terms numbersInText(const Node& node) {
        const std::string_view text = m_source.of(node);
        Terms numbers;
        if (node.start.line != node.end.line ||
            text.find_first_not_of("0123456789'\"/-:. ") != std::string_view::npos) {
            return numbers;
        }
        for (std::size_t at = 0; (at = text.find_first_of("0123456789", at)) != std::string_view::npos;) {
            Term* number = numbers.emplace_back(add(Op::Number, node));
            number->inText = true;
            number->start.column += static_cast<int>(at);
            at = static_cast<std::size_t>(
                std::from_chars(text.data() + at, text.data() + text.size(), number->value.emplace()).ptr -
                text.data());
            number->end.column = node.start.column + static_cast<int>(at);
        }
        return numbers;
    }

    Terms partsOf(const Node& node) {
        Terms parts;
        for (const Node& part : node.children) {
            if (!part.isStatement() && !part.stored) {
                parts.push_back(evaluate(part));
            }
        }
        return parts;
    }

    Term* evaluate(const Node& node) {
        const std::string_view kind = node.kind;
        if (kind == "Constant") {
            return constant(node);
        }
        if (kind == "Name") {
            const auto function = m_functions.find(node.text);
            Term* value = lookUp(node.text);
            return value != nullptr                ? value
                   : function != m_functions.end() ? enter(*function->second, node)
                                                   : add(Op::Other, node);
        }
        if (kind == "Call") {
            return call(node);
        }
        if (kind == "Lambda" || kind.ends_with("Comp") || kind == "GeneratorExp") {
            return inOwnScope(node);
        }
        m_lostTrack = m_lostTrack || kind == "NamedExpr" || kind.starts_with("Yield");
        Terms parts = partsOf(node);
        if (kind == "keyword" && parts.size() == 1) {
            parts[0]->name = parts[0]->op == Op::Number ? node.text : parts[0]->name;
            return parts[0];
        }
        const bool isOperator = kind == "BinOp" || kind == "UnaryOp";
        const Op op = isOperator                  ? opNamed(node.text, parts.size())
                      : among(kind, "List Tuple") ? Op::Collection
                                                  : Op::Other;
        return add(op, node, std::move(parts));
    }

    Term* inOwnScope(const Node& node) {
        m_scopes.emplace_back();
        m_blocks.push_back({.isLoop = true});
        node.walk([&](const Node& part) {
            if (part.kind == "arg" || (part.kind == "Name" && part.stored)) {
                m_scopes.back().names[part.text] = add(Op::Other, part);
            }
            return true;
        });
        Terms parts = partsOf(node);
        m_blocks.pop_back();
        m_scopes.pop_back();
        return add(Op::Other, node, std::move(parts));
    }

    Term* call(const Node& node) {
        const Node* callee = node.child("func");
        if (callee == nullptr) {
            return add(Op::Other, node);
        }
        if (const auto own = m_functions.find(callee->text); own != m_functions.end() && callee->kind == "Name") {
            return enter(*own->second, node);
        }
        Terms inputs = partsOf(node);
        if (!inputs.empty() && inputs.front()->op == Op::Other &&
            !drawsOn(*inputs.front(), [](const Term& part) { return part.op != Op::Other; })) {
            inputs.erase(inputs.begin());
        }
        Term* result = add(Op::Call, node, std::move(inputs), callee->text);
        m_lostTrack = m_lostTrack || result->calls("exec eval globals locals vars setattr");
        if (result->calls("print")) {
            Term* shown = result->inputs.size() == 1 ? result->inputs[0] : result;
            m_printed = m_blocks.empty() ? shown : conditional(node, {shown, m_printed});
        }
        change(changedBy(node), result);
        return result;
    }

    Term* enter(const Node& function, const Node& caller) {
        constexpr std::size_t maxDepth = 8;
        const std::size_t start = m_terms.size();
        std::vector<std::pair<const Node*, Term*>> given;
        for (const Node& argument : caller.children) {
            if (caller.kind == "Call" && argument.role != "func") {
                given.emplace_back(&argument, evaluate(argument));
            }
        }
        if (m_scopes.size() > maxDepth || std::ranges::count(m_scopes, &function, &Scope::function) != 0) {
            m_lostTrack = true;
            return add(Op::Other, caller);
        }
        m_scopes.push_back({.function = &function});
        if (const Node* signature = function.child("args")) {
            bind(*signature, given);
        }
        run(function);
        Terms returned = std::move(m_scopes.back().returned);
        m_scopes.pop_back();
        for (std::size_t at = start; returned.empty() && at < m_terms.size(); ++at) {
            m_lostTrack = m_lostTrack || m_terms[at].op == Op::Merge;
        }
        return m_results[function.text] = returned.size() == 1 ? returned[0] : add(Op::Other, caller, returned);
    }

    void bind(const Node& signature, const std::vector<std::pair<const Node*, Term*>>& given) {
        const auto parameters = signature.all("args");
        const auto defaults = signature.all("defaults");
        m_lostTrack = m_lostTrack || parameters.size() + defaults.size() != signature.children.size();
        for (std::size_t at = 0; at < parameters.size(); ++at) {
            const auto named = std::ranges::find_if(given, [&](const auto& argument) {
                return argument.first->kind == "keyword" && argument.first->text == parameters[at]->text;
            });
            const std::size_t fromEnd = parameters.size() - at;
            Term* value = named != given.end()                                      ? named->second
                          : at < given.size() && given[at].first->kind != "keyword" ? given[at].second
                          : fromEnd <= defaults.size() ? evaluate(*defaults[defaults.size() - fromEnd])
                                                       : add(Op::Other, *parameters[at]);
            m_lostTrack = m_lostTrack || (at < given.size() && given[at].first->kind == "Starred");
            name(*parameters[at], value);
        }
    }

    Term* conditional(const Node& node, Terms inputs) {
        std::erase(inputs, nullptr);
        for (const Block& block : m_blocks) {
            inputs.insert(inputs.end(), block.conditions.begin(), block.conditions.end());
        }
        return add(Op::Other, node, std::move(inputs));
    }

    void name(const Node& target, Term* value) {
        Term* variable = add(Op::Variable, target, {value}, target.text);
        variable->stems = stemsOfName(target.text);
        own(*value, variable);
        m_scopes.back().names[target.text] = variable;
    }

    static void own(Term& term, Term* variable) {
        if (term.owner == nullptr && term.op != Op::Variable && term.op != Op::Merge) {
            term.owner = variable;
            for (Term* input : term.inputs) {
                own(*input, variable);
            }
        }
    }

    void change(const Node* root, Term* cause) {
        Term* old = root == nullptr ? nullptr : lookUp(root->text);
        if (old != nullptr) {
            // Another name may hold the same object.
            const bool shared = old->op == Op::Variable && old->inputs[0]->op == Op::Variable;
            m_lostTrack = m_lostTrack || shared || m_scopes.size() > 2 || !m_scopes.back().names.contains(root->text) ||
                          m_loopTargets.contains(root->text) ||
                          drawsOn(*old, [](const Term& part) { return part.node->kind == "arg"; });
            m_scopes.back().names[root->text] = add(Op::Merge, *root, {old, cause});
        }
    }

    void assign(const Node& target, Term* value) {
        if (target.kind == "Name") {
            name(target, value);
        } else if (target.kind == "Tuple" || target.kind == "List") {
            const Term& whole = value->source();
            const bool pairs = whole.op == Op::Collection && whole.inputs.size() == target.children.size();
            for (std::size_t at = 0; at < target.children.size(); ++at) {
                assign(target.children[at], pairs ? whole.inputs[at] : add(Op::Other, target, {value}));
            }
        } else {
            Terms inputs = partsOf(target);
            inputs.push_back(value);
            change(rootOf(&target), add(Op::Other, target, std::move(inputs)));
        }
    }

    void run(const Node& block) {
        for (const Node& statement : block.children) {
            if (statement.isStatement()) {
                execute(statement);
            }
        }
    }

    void execute(const Node& statement) {
        const std::string_view kind = statement.kind;
        const Node* value = statement.child("value");
        if (kind == "FunctionDef") {
            m_functions[statement.text] = &statement;
        } else if (value != nullptr && (kind == "Assign" || kind == "AnnAssign")) {
            Term* result = evaluate(*value);
            for (const Node& target : statement.children) {
                if (target.stored) {
                    assign(target, result);
                }
            }
        } else if (const Node* target = statement.child("target"); kind == "AugAssign" && value && target) {
            assign(*target, add(opNamed(statement.text, 2), statement, {evaluate(*target), evaluate(*value)}));
        } else if (value != nullptr && kind == "Return") {
            Term* result = evaluate(*value);
            m_scopes.back().returned.push_back(m_blocks.empty() ? result : conditional(statement, {result}));
        } else if (value != nullptr && kind == "Expr" && value->kind != "Constant") {
            m_last = evaluate(*value);
            change(changedBy(statement), m_last);
            m_lostTrack = m_lostTrack || (m_last->op == Op::Call && m_last->name != "print" && !changedBy(statement));
        } else if (kind == "Break" || kind == "Continue") {
            m_jumps.push_back(conditional(statement, {}));
        } else if (statement.child("statements") != nullptr || kind == "Match") {
            m_lostTrack = m_lostTrack || !among(kind, "If For While Try ExceptHandler");
            compound(statement);
        } else {
            m_lostTrack = m_lostTrack || kind == "Global" || kind == "Nonlocal";
        }
    }

    /// Each name that a loop or a branch may set holds one merged value, before, between and after its blocks.
    void compound(const Node& statement) {
        std::map<std::string_view, Term*> merges;
        const bool isLoop = statement.kind == "For" || statement.kind == "While";
        statement.walk([&](const Node& node) {
            const Node* set = node.kind == "Name" && node.stored ? &node : changedBy(node);
            if (set != nullptr && !merges.contains(set->text)) {
                Term* old = lookUp(set->text);
                merges[set->text] = add(Op::Merge, *set, old == nullptr ? Terms() : Terms{old});
            }
            return true;
        });
        const auto merge = [&] {
            for (const auto& [name, merged] : merges) {
                if (Term* latest = std::exchange(m_scopes.back().names[name], merged); latest && latest != merged) {
                    merged->inputs.push_back(latest);
                }
            }
        };
        merge();
        const std::size_t jumpsBefore = m_jumps.size();
        Terms conditions = partsOf(statement);
        m_blocks.push_back({conditions, isLoop});
        if (const Node* target = statement.child("target")) {
            m_loopTargets.insert(target->text);
        }
        std::string_view role;
        for (const Node& inner : statement.children) {
            if (inner.isStatement()) {
                if (std::exchange(role, inner.role) != inner.role) {
                    merge();
                }
                execute(inner);
            }
        }
        m_blocks.pop_back();
        merge();
        conditions.insert(conditions.end(), m_jumps.begin() + static_cast<std::ptrdiff_t>(jumpsBefore), m_jumps.end());
        Term* decision = add(Op::Other, statement, std::move(conditions));
        for (const auto& [name, merged] : merges) {
            merged->inputs.push_back(decision);
        }
    }

    std::deque<Term>& m_terms;
    const trace::Source& m_source;
    std::deque<Scope> m_scopes{1};
    std::vector<Block> m_blocks;
    std::map<std::string_view, const Node*> m_functions;
    std::map<std::string_view, Term*> m_results;
    std::unordered_map<const Node*, Term*> m_constants;
    std::set<std::string_view> m_loopTargets;
    Terms m_jumps;
    Term* m_printed = nullptr;
    Term* m_last = nullptr;
    bool m_lostTrack = false;
};

} // namespace

Flow::Flow(const Node& module, const trace::Source& source, std::string_view answerSource) {
    Builder builder(terms, source);
    Term* result = nullptr;
    try {
        result = builder.answerOf(module, answerSource);
    } catch (const TooLarge&) {
        terms.clear();
    }
    answer = result;
    for (Term& term : terms) {
        term.live = result == nullptr || builder.lostTrack();
        for (Term* input : term.inputs) {
            input->users.push_back(&term);
        }
    }
    for (Terms open(result == nullptr ? 0 : 1, result); !open.empty();) {
        Term* term = open.back();
        open.pop_back();
        if (!std::exchange(term->live, true)) {
            open.insert(open.end(), term->inputs.begin(), term->inputs.end());
        }
    }
    solveEquations(terms);
}

} // namespace pal::explain
