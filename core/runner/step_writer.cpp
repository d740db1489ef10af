#include "core/runner/step_writer.h"

#include "core/trace/repr.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace pal::runner {

using trace::Op;

template <typename Write>
void StepWriter::record(const Write& write) {
    try {
        if (m_isRecording) {
            write();
        }
    } catch (const std::length_error&) {
        cut();
    }
}

StepWriter::StepWriter(const Job& job, const worker::Board& board, const trace::Node& syntax)
    : m_board(board), m_out(board.trace().first(std::min(job.environment.limits.traceBytes, maxTraceBytes))),
      m_isRecording(job.trace) {
    record([&] {
        writeSyntax(m_out, syntax);
        std::atomic_ref(m_board.header().traceBytes).store(m_out.size());
        nameId("");
    });
}

std::size_t StepWriter::nameId(const std::string& name) {
    const auto [entry, isNew] = m_names.emplace(name, m_names.size());
    if (isNew) {
        m_out.code(Op::Name);
        m_out.text(name);
    }
    return entry->second;
}

void StepWriter::write(Op op, std::initializer_list<std::size_t> operands, const Value& value) {
    constexpr std::size_t textRoom = 1000;
    const Text* text = std::get_if<Text>(&value);
    const std::size_t type = text == nullptr ? 0 : nameId(text->type);
    m_out.code(op);
    for (const std::size_t operand : operands) {
        m_out.number(operand);
    }
    if (text == nullptr) {
        m_out.code(trace::Tag::Int);
        m_out.integer(std::get<std::int64_t>(value));
        return;
    }
    const auto [kept, leftOut] = trace::cutText(text->shown, textRoom);
    m_out.code(trace::Tag::Text);
    m_out.number(type);
    m_out.number(leftOut);
    m_out.text(kept);
}

void StepWriter::set(std::size_t depth, const std::string& variable, const Value& value) {
    record([&] { write(Op::SetIn, {depth, nameId(variable)}, value); });
}

void StepWriter::unset(std::size_t depth, const std::string& variable) {
    record([&] {
        const std::size_t name = nameId(variable);
        m_out.code(Op::Unset);
        m_out.number(depth);
        m_out.number(name);
    });
}

void StepWriter::enter(const std::string& function) {
    record([&] {
        const std::size_t name = nameId(function);
        m_out.code(Op::Enter);
        m_out.number(name);
    });
}

void StepWriter::leave() {
    record([&] { m_out.code(Op::Leave); });
}

void StepWriter::raise(const ProgramError& error) {
    record([&] { write(Op::Raise, {}, Text{error.type, error.type + ": " + error.message}); });
}

void StepWriter::begin() {
    record([&] { m_out.code(Op::Begin); });
}

void StepWriter::step(int line, trace::StepKind kind) {
    record([&] {
        m_out.code(Op::Output);
        m_out.number(m_board.header().outputBytes);
        m_out.number(trace::stepCode(std::clamp(line, 1, trace::maxLine), kind));
        std::atomic_ref(m_board.header().traceBytes).store(m_out.size());
    });
}

void StepWriter::cut() {
    if (std::exchange(m_isRecording, false)) {
        m_board.header().cut = trace::Cut::TooLarge;
    }
}

trace::Node statementNode(std::string kind, int firstLine, int lastLine) {
    return {.kind = std::move(kind), .role = "statements", .start = {firstLine, 0}, .end = {lastLine, 0}};
}

} // namespace pal::runner
