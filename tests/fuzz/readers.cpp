#include "tests/fuzz/readers.h"

#include "core/debug/folding.h"
#include "core/debug/inspect.h"
#include "core/debug/origin.h"
#include "core/debug/timeline.h"
#include "core/debug/working.h"
#include "core/protocol/messages.h"
#include "core/trace/repr.h"
#include "core/trace/step.h"

#include <cstdlib>
#include <utility>

namespace pal::test {
namespace {

using namespace debug;

constexpr std::string_view output = "some\noutput\n";
constexpr std::size_t room = 60;
constexpr std::size_t stepsVisited = 24;

void expect(bool promise) {
    if (!promise) {
        std::abort();
    }
}

void moveFrom(const trace::Trace& trace, const Timeline& timeline, std::size_t step) {
    const int line = trace.mark(step).line;
    expect(timeline.latestOn(line, step) == step);
    for (const Direction way : {Direction::Back, Direction::Forward}) {
        for (const Timeline::Move move : {timeline.into(step, way), timeline.over(step, way), timeline.out(step, way),
                                          timeline.toLine(step, {1, line}, way)}) {
            expect(move.value_or(0) < trace.size());
        }
    }
}

void listRows(const trace::Trace& trace, const Loops& loops, std::size_t step) {
    for (const bool fold : {false, true}) {
        for (const Row& row : loops.rowsAround(step, fold)) {
            expect(row.first <= row.last && row.last < trace.size());
        }
    }
}

void inspectVariables(const trace::Cursor& cursor, bool withHistory) {
    const trace::Trace& trace = cursor.trace();
    for (const auto& [key, value] : cursor.changedVariables()) {
        ValuePath path{key};
        if (const std::size_t count = itemCount(cursor, value); count > 0) {
            path.labels.push_back(itemAt(cursor, value, count - 1).label);
        }
        typeName(cursor, follow(cursor, path).value_or(value));
        if (std::exchange(withHistory, false)) {
            historyOf(trace, path, cursor.step());
        }
    }
}

void explore(const trace::Trace& trace) {
    const Timeline timeline(trace);
    const Loops loops(trace);
    WorkingReader workings(timeline, output);
    trace::Cursor cursor(trace);
    for (std::size_t visit = 0; visit < std::min(stepsVisited, trace.size()); ++visit) {
        // A prime stride jumps both ways, and reaches each step of a short trace.
        const std::size_t step = (trace.size() - 1 + visit * 7919) % trace.size();
        cursor.seek(step);
        expect(describeStep(cursor, output, room).summary().find('\n') == std::string::npos);
        workings.at(step);
        moveFrom(trace, timeline, step);
        inspectVariables(cursor, visit % 8 == 0);
        if (visit % 8 == 0) {
            listRows(trace, loops, step);
        }
    }
    static constexpr const char* sources[]{"var:answer", "call:solution", "stdout", "last"};
    linesFeedingAnswer(trace, sources[trace.bytes().size() % std::size(sources)], output);
    explainCut(trace);
}

} // namespace

bool readAsHost(std::string_view input) {
    const bool isMessage = protocol::decodeReport(input) || protocol::decodeGreeting(input);
    const std::size_t end = input.find('\0');
    if (isMessage || end == std::string_view::npos) {
        return isMessage;
    }
    const trace::Trace trace(std::string(input.substr(0, end)), std::string(input.substr(end + 1)), trace::Cut::No);
    explore(trace);
    return trace.cut() == trace::Cut::No;
}

} // namespace pal::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    pal::test::readAsHost({reinterpret_cast<const char*>(data), size});
    return 0;
}
