#pragma once

#include "core/trace/syntax.h"
#include "core/worker/record/heap.h"

namespace pal::worker {

/// Works out, before a line runs, which objects it can change. Without this, each step of a loop over a large table
/// would compare the whole table.
class Effects {
public:
    Effects(const trace::Node& module, Heap& heap);

    /// Adds what the line can touch. False when that cannot be told, and so everything must be compared.
    bool predict(int line, PyObject* locals, std::vector<Touch>& touches);
    [[nodiscard]] bool inOneStatement(int line, int otherLine) const;

private:
    struct Plan {
        bool understood = true;
        bool bindsMidway = false; ///< It has a comprehension or `:=`.
        std::vector<const trace::Node*> names;
        std::vector<const trace::Node*> attributes;
        std::vector<const trace::Node*> itemReads;
        std::vector<const trace::Node*> stores;
        std::vector<const trace::Node*> calls;
    };
    class Prediction;

    static Plan planFor(const std::vector<const trace::Node*>& statements);

    Heap& m_heap;
    trace::LineStatements m_statements;
    std::vector<std::optional<Plan>> m_plans;
};

} // namespace pal::worker
