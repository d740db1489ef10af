#include "core/debug/lookup.h"
#include "core/explain/reading/evidence.h"
#include "core/explain/reading/milestones.h"
#include "core/trace/trace.h"

#include <cmath>
#include <map>

namespace pal::explain {
namespace {

using namespace trace;

constexpr std::size_t maxStepsRead = 100'000;
constexpr std::size_t maxMilestones = 2'000;

QString textOf(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text)).trimmed();
}

std::optional<double> numberAt(const Trace& trace, std::optional<ValueRef> ref) {
    const Value value = ref ? trace.value(*ref) : Value();
    switch (value.tag) {
    case Tag::Int:
        return static_cast<double>(value.integer);
    case Tag::Float:
        return std::isfinite(value.real) ? std::optional(value.real) : std::nullopt;
    case Tag::Text:
        return trace.name(value.id) == "str" || value.leftOut > 0 ? std::nullopt : numberIn(textOf(value.text));
    default:
        return std::nullopt;
    }
}

std::vector<double> operandsOf(const Node& statement, const Cursor& before) {
    std::vector<double> operands;
    statement.walkHeader([&](const Node& node) {
        const bool isRead = debug::isPath(node) && (!node.stored || statement.kind == "AugAssign");
        const auto value = node.kind == "Constant" ? numberIn(textOf(node.text))
                           : isRead                ? numberAt(before.trace(), debug::lookUp(before, node))
                                                   : std::nullopt;
        if (value) {
            operands.push_back(*value);
        }
        return !value;
    });
    return operands;
}

} // namespace

Route routeOf(const Execution& traced) {
    Route route{.answer = numberIn(traced.answer.value_or(""))};
    if (!traced.trace) {
        return route;
    }
    const Trace& trace = *traced.trace;
    // The trace has no values from the middle of a line.
    std::map<int, std::vector<double>> passed;
    const Flow flow(syntaxOf(traced), trace.source(), traced.answerSource.toStdString());
    for (const Term& term : flow.terms) {
        if (term.isArithmetic() && term.value) {
            passed[term.line()].push_back(*term.value);
        }
    }
    Cursor before(trace);
    Cursor after(trace);
    for (std::size_t step = 0; step < std::min(trace.size(), maxStepsRead) && route.milestones.size() < maxMilestones;
         ++step) {
        if (step > 0) {
            before.seek(step - 1);
        }
        after.seek(step);
        const int line = trace.mark(step).line;
        const auto statements = trace.statementsOn(line);
        const Node* expression = statements.empty() ? nullptr : statements.front()->child("value");
        if (expression == nullptr || trace.mark(step).kind() == StepKind::Call) {
            continue;
        }
        const Node& statement = *statements.front();
        const auto note = [&](std::optional<double> value, std::string_view name) {
            const bool onlyStates =
                statement.kind != "AugAssign" && (expression->kind == "Constant" || expression->kind == "Name" ||
                                                  trace.mark(step).kind() == StepKind::Resume);
            if (value && onlyStates) {
                route.givens.push_back(*value);
            } else if (value) {
                route.milestones.push_back({{.value = *value, .text = textOf(trace.source().line(line)), .line = line},
                                            operandsOf(statement, before),
                                            passed[line],
                                            step,
                                            textOf(name)});
            }
        };
        for (const auto& [key, ref] : after.changedVariables()) {
            note(numberAt(trace, ref), trace.name(key.name));
        }
        if (statement.kind == "Return") {
            note(numberAt(trace, after.delta().returned), "");
        }
    }
    const auto reachesAnswer = [&](const Milestone& milestone) { return same(milestone.shown.value, *route.answer); };
    if (route.answer && trace.size() > 0 &&
        std::none_of(route.milestones.begin(), route.milestones.end(), reachesAnswer)) {
        const int line = trace.mark(trace.size() - 1).line;
        route.milestones.push_back({{.value = *route.answer, .text = textOf(trace.source().line(line)), .line = line},
                                    {},
                                    passed[line],
                                    trace.size() - 1});
    }
    return route;
}

} // namespace pal::explain
