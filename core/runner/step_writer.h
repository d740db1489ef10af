#pragma once

#include "core/trace/language.h"
#include "core/worker/board.h"

#include <map>
#include <variant>

namespace pal::runner {

/// Writes an ordinary trace on the board. For a job that is not traced, or once the trace is cut, it does nothing.
class StepWriter {
public:
    struct Text {
        std::string type;
        std::string shown;
    };
    using Value = std::variant<std::int64_t, Text>;

    StepWriter(const Job& job, const worker::Board& board, const trace::Node& syntax);

    [[nodiscard]] bool isRecording() const { return m_isRecording; }

    void set(std::size_t depth, const std::string& variable, const Value& value);
    void unset(std::size_t depth, const std::string& variable);
    void enter(const std::string& function);
    void leave();
    void raise(const ProgramError& error);
    /// What has been set so far was there before the program.
    void begin();
    /// Ends a step, which has done all that was told, and printed all that is new on the board.
    void step(int line, trace::StepKind kind = trace::StepKind::Line);
    void cut();

private:
    template <typename Write>
    void record(const Write& write);
    std::size_t nameId(const std::string& name);
    void write(trace::Op op, std::initializer_list<std::size_t> operands, const Value& value);

    worker::Board m_board;
    trace::ByteWriter m_out;
    std::map<std::string, std::size_t> m_names;
    bool m_isRecording;
};

/// A statement of a syntax tree, by its lines.
trace::Node statementNode(std::string kind, int firstLine, int lastLine);

} // namespace pal::runner
