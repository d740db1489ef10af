#include "core/debug/working.h"

#include "core/debug/lookup.h"
#include "core/debug/truth.h"
#include "core/trace/language.h"
#include "core/trace/repr.h"
#include "core/trace/step.h"

#include <algorithm>
#include <map>

namespace pal::debug {
namespace {

using namespace trace;

constexpr std::size_t resultRoom = 60;
/// A longer value is clearer left as its name.
constexpr std::size_t maxOperandBytes = 40;

std::string onOneLine(std::string_view text) {
    std::string line;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool breaks = text[at] == '\n' || text[at] == '\r';
        line += breaks ? ' ' : text[at];
        at = breaks ? std::min(text.size(), text.find_first_not_of(" \t\r\n", at)) - 1 : at;
    }
    return line;
}

std::string_view signOf(const std::string& operation) {
    static const std::map<std::string, std::string_view> signs{
        {"Add", "+"},     {"Sub", "-"},     {"Mult", "*"},   {"Div", "/"},    {"FloorDiv", "//"},
        {"Mod", "%"},     {"Pow", "**"},    {"BitOr", "|"},  {"BitAnd", "&"}, {"BitXor", "^"},
        {"LShift", "<<"}, {"RShift", ">>"}, {"MatMult", "@"}};
    const auto found = signs.find(operation);
    return found == signs.end() ? "?" : found->second;
}

bool mentions(const Node& expression, const std::vector<std::string_view>& names) {
    return contains(expression,
                    [&](const Node& node) { return node.kind == "Name" && std::ranges::count(names, node.text) != 0; });
}

bool hasEffects(const Node& node) {
    return node.kind == "Call" || node.kind == "NamedExpr";
}

/// A path's value, or nothing where its name says more.
std::string operandText(const Cursor& cursor, const Node& path) {
    const auto value = lookUp(cursor, path);
    const std::string text = value && !isDefinition(cursor, *value) ? repr(cursor, *value, maxOperandBytes) : "";
    return text.size() > maxOperandBytes || text.starts_with('<') || text.find('\n') != std::string::npos ? "" : text;
}

/// As a negative number has, and sympy's `1/2` and `x + 1`.
bool hasOperator(std::string_view text) {
    if (text.starts_with('\'') || text.starts_with('"')) {
        return false;
    }
    std::ptrdiff_t depth = 0;
    return std::ranges::any_of(text, [&](char letter) {
        depth += std::ranges::count("([{", letter) - std::ranges::count(")]}", letter);
        return depth == 0 && std::string_view(" +-*/").find(letter) != std::string_view::npos;
    });
}

/// Constants, and lists and the like of them: their working would only repeat them.
bool isLiteral(const Node& expression) {
    return !contains(expression, [](const Node& node) {
        return node.kind != "Constant" && node.kind != "List" && node.kind != "Tuple" && node.kind != "Dict" &&
               node.kind != "Set" && node.text != "USub";
    });
}

} // namespace

std::string Working::text() const {
    return !isValue || result.empty() ? expression + result : expression + (expression.empty() ? "→ " : " → ") + result;
}

std::string Working::with(const std::string& summary) const {
    return summary.empty() ? text() : expression.empty() ? summary : text() + "; " + summary;
}

WorkingReader::WorkingReader(const Timeline& timeline, std::string_view output)
    : m_timeline(timeline), m_trace(timeline.trace()), m_output(output), m_before(m_trace), m_after(m_trace) {}

bool WorkingReader::belongsTo(std::size_t step, const Node& statement) const {
    return std::ranges::count(m_trace.statementsOn(m_trace.mark(step).line), &statement) != 0;
}

std::size_t WorkingReader::startOfStatement(std::size_t step, const Node& statement) const {
    // A statement takes several steps when it makes calls, or when Python hops between its lines.
    const unsigned depth = m_trace.mark(step).depth;
    while (const auto earlier = m_timeline.shallow(step, depth, Direction::Back)) {
        const StepMark mark = m_trace.mark(*earlier);
        const bool sameRun = m_trace.mark(step).kind() == StepKind::Resume || mark.line != m_trace.mark(step).line;
        if (mark.depth < depth || mark.kind() == StepKind::Call || !sameRun || !belongsTo(*earlier, statement) ||
            (mark.line != m_trace.mark(step).line && m_trace.statementsOn(mark.line).size() > 1)) {
            break;
        }
        step = *earlier;
    }
    return step;
}

std::optional<std::size_t> WorkingReader::nextInCall(std::size_t step) const {
    const bool goesOn = step + 1 < m_trace.size() && m_trace.mark(step + 1).depth == m_trace.mark(step).depth &&
                        m_trace.mark(step + 1).kind() != StepKind::Call;
    return goesOn ? std::optional(step + 1) : std::nullopt;
}

std::optional<bool> WorkingReader::enteredBody(std::size_t step, const Node& statement, bool hadEffect) const {
    const auto body = statement.all("statements");
    const auto next = nextInCall(step);
    if (body.empty() || (step + 1 == m_trace.size() && m_trace.cut() != Cut::No)) {
        return std::nullopt;
    }
    const int nextLine = next ? static_cast<int>(m_trace.mark(*next).line) : 0;
    if (belongsTo(step, *body.front())) {
        // With its body on the same line, a condition leaves no step of its own, only what the body did.
        const Node* condition = statement.child("test");
        const auto truth = condition == nullptr ? std::nullopt : truthOf(m_before, *condition);
        return truth || !hadEffect || (condition != nullptr && contains(*condition, hasEffects)) ? truth : true;
    }
    if (next && nextLine != static_cast<int>(m_trace.mark(step).line) && belongsTo(*next, statement)) {
        return std::nullopt;
    }
    return nextLine >= body.front()->start.line && nextLine <= body.back()->end.line;
}

std::string WorkingReader::withValues(const Node* expression) const {
    if (expression == nullptr) {
        return {};
    }
    std::vector<std::string_view> boundInside;
    expression->walk([&](const Node& node) {
        if (&node != expression && (node.kind == "arg" || (node.kind == "Name" && node.stored))) {
            boundInside.push_back(node.text);
        }
        return true;
    });
    // Past a call, a value that the statement changed may no longer be what it was at the start.
    Position firstEffect = expression->end;
    expression->walk([&](const Node& node) {
        firstEffect = hasEffects(node) ? std::min(firstEffect, node.end) : firstEffect;
        return true;
    });
    std::map<Position, std::pair<Position, std::string>> values;
    expression->walk([&](const Node& node) {
        const bool named = isPath(node) && node.role != "func" && !mentions(node, boundInside);
        const std::string text = named ? operandText(m_before, node) : "";
        if (text.empty() || (node.start >= firstEffect && text != operandText(m_after, node))) {
            // Before Python 3.12, the parts of an f-string have no true places.
            return node.kind != "JoinedStr";
        }
        const bool isOperand = &node != expression && (node.role == "right" || node.role == "left" ||
                                                       node.role == "operand" || node.role == "value");
        values[node.start] = {node.end, isOperand && hasOperator(text) ? '(' + text + ')' : text};
        return false;
    });
    std::string text;
    Position done = expression->start;
    for (const auto& [start, value] : values) {
        text.append(m_trace.source().between(done, start)).append(value.second);
        done = value.first;
    }
    return onOneLine(text.append(m_trace.source().between(done, expression->end)));
}

std::string WorkingReader::assigned(const Node* target) const {
    if (target != nullptr && (target->kind == "Tuple" || target->kind == "List")) {
        std::string parts;
        for (const Node& part : target->children) {
            const std::string value = assigned(&part);
            if (value.empty()) {
                return {};
            }
            parts += (parts.empty() ? "" : ", ") + value;
        }
        return parts;
    }
    // An index that the statement itself changed would lead to another item now.
    const auto indexMoved = [&](const Node& part) {
        return part.role == "slice" && keyText(m_before, part) != keyText(m_after, part);
    };
    const auto value = target == nullptr || contains(*target, indexMoved) ? std::nullopt : lookUp(m_after, *target);
    return value ? onOneLine(repr(m_after, *value, resultRoom)) : "";
}

Working WorkingReader::at(std::size_t step) {
    const auto statements = m_trace.statementsOn(m_trace.mark(step).line);
    m_after.seek(step);
    Step done = describeStep(m_after, m_output, resultRoom);
    // In a comprehension or a lambda, and at a yield, the statement has no value yet.
    const auto yields = [](const Node& node) { return node.kind.starts_with("Yield"); };
    if (statements.empty() || !isPython(m_trace) || done.kind == StepKind::Call || done.function.starts_with('<') ||
        contains(*statements.front(), yields)) {
        return {.result = done.summary()};
    }
    const Node& statement = *statements.front();
    const std::string& kind = statement.kind;
    if (const std::size_t start = startOfStatement(step, statement); start > 0) {
        m_before.seek(start - 1);
    } else {
        m_before = Cursor(m_trace);
    }
    const auto next = nextInCall(step);
    const bool hopsOn = next && m_trace.mark(*next).line != m_trace.mark(step).line && belongsTo(*next, statement);
    const bool callsOn = entersCall(m_trace, step) && done.changes.empty();
    // Falling off the end of a function is not something that its last line did.
    if (done.returned == "None" && statements.back()->kind != "Return") {
        done.returned.clear();
    }

    Working working;
    const Node* value = statement.child(kind == "If" || kind == "While" ? "test" : "value");
    if (kind == "If" || kind == "While") {
        const auto entered = enteredBody(step, statement, !done.summary().empty());
        working = {withValues(value), !entered ? "" : *entered ? "True" : "False"};
    } else if (kind == "For") {
        const Node* target = statement.child("target");
        const bool ended = enteredBody(step, statement, true) == false;
        working.result = ended               ? "loop ends"
                         : target == nullptr ? ""
                                             : std::string(m_trace.source().of(*target)) + " = " + assigned(target);
    } else if (statements.size() > 1 || kind == "Expr" || kind == "Delete" || kind == "Raise" || kind == "With") {
        working.result = done.summary();
    } else if (kind == "AugAssign" && value != nullptr) {
        const std::string right = withValues(value);
        const bool simple = value->kind != "BinOp" && value->kind != "IfExp" && value->kind != "Compare";
        working = {withValues(statement.child("target")) + ' ' + std::string(signOf(statement.text)) + ' ' +
                       (simple ? right : '(' + right + ')'),
                   assigned(statement.child("target"))};
    } else if (kind == "Assign" || kind == "AnnAssign" || kind == "Return") {
        working = {withValues(value), kind == "Return"
                                          ? done.returned
                                          : assigned(statement.child(kind == "Assign" ? "targets" : "target"))};
    }
    if (!done.raised.empty()) {
        working.result = "raises " + done.raised.substr(0, done.raised.find('('));
    } else if (hopsOn || callsOn) {
        working.result.clear();
        working.expression = hopsOn ? "" : working.expression;
    }
    working.isValue = value != nullptr && !working.expression.empty();
    const std::string written = value == nullptr || kind == "AugAssign" ? "" : onOneLine(m_trace.source().of(*value));
    if (working.expression == written || working.expression == working.result) {
        working.expression.clear();
    }
    if (value != nullptr && isLiteral(*value) && (kind == "Assign" || kind == "Return") && done.raised.empty() &&
        statements.size() == 1) {
        return {};
    }
    return working;
}

} // namespace pal::debug
