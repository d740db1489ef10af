#include "core/trace/step.h"

#include "core/trace/language.h"
#include "core/trace/repr.h"

#include <algorithm>

namespace pal::trace {

std::string Step::summary() const {
    constexpr std::size_t maxPrintedBytes = 200;
    std::string text;
    const auto add = [&](std::string_view words, std::string_view value) {
        if (!value.empty()) {
            text.append(text.empty() ? "" : ", ").append(words).append(value);
        }
    };
    for (const Change& change : changes) {
        add(std::string(change.name) + " = ", change.value);
    }
    if (kind == StepKind::Call) {
        text = "calls " + std::string(function) + '(' + text + ')';
    }
    for (const std::string_view name : deleted) {
        add("deletes ", name);
    }
    if (!printed.empty() && !printedTable) {
        const std::string_view shown = printed.substr(0, printed.find_last_not_of('\n') + 1);
        add("prints ", "“" + shortened(shown, 0, maxPrintedBytes) + "”");
    }
    add("returns ", returned);
    add("raises ", raised);
    std::ranges::replace(text, '\n', ' ');
    return text;
}

Step describeStep(const Cursor& cursor, std::string_view output, std::size_t room) {
    const Trace& trace = cursor.trace();
    const Delta& delta = cursor.delta();
    const StepMark mark = trace.mark(cursor.step());
    Step step{.line = static_cast<int>(mark.line), .depth = static_cast<int>(mark.depth), .kind = mark.kind()};
    if (step.depth > 0) {
        step.function = trace.name(cursor.state().frames().back().function);
    }
    for (const auto& [key, value] : cursor.changedVariables()) {
        step.changes.push_back({trace.name(key.name), repr(cursor, value, room)});
    }
    for (const VariableKey key : delta.deleted) {
        if (!cursor.valueOf(key)) {
            step.deleted.push_back(trace.name(key.name));
        }
    }
    step.printed =
        output.substr(std::min(delta.printedBefore, output.size()), cursor.state().printed() - delta.printedBefore);
    step.printedTable = isSql(trace) && !step.printed.empty();
    step.returned = delta.returned ? repr(cursor, *delta.returned, room) : "";
    step.raised = delta.raised ? repr(cursor, *delta.raised, room) : "";
    return step;
}

std::string explainCut(const Trace& trace) {
    const std::string kept = "Only the first " + withSeparators(trace.size()) + " steps were kept: ";
    switch (trace.cut()) {
    case Cut::No:
        return {};
    case Cut::TooLarge:
        return kept + "the trace is full.";
    case Cut::TooSlow:
        return kept + "recording ran out of time, or was stopped.";
    default:
        return kept + "the rest of the trace is damaged.";
    }
}

} // namespace pal::trace
