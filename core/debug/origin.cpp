#include "core/debug/origin.h"

#include "core/debug/line_sets.h"
#include "core/debug/lookup.h"
#include "core/debug/timeline.h"
#include "core/trace/repr.h"

#include <ranges>
#include <utility>

namespace pal::debug {
namespace {

using namespace trace;
using Sources = LineSets::Id;

struct StatementFacts {
    const Node* parent = nullptr; ///< The statement whose block holds it, within one function.
    Sources ownLines = LineSets::none;
    bool spansLines = false;
    std::vector<const Node*> reads; ///< Whole paths.
    std::vector<NameId> stores;
};

/// Replays a trace, keeping for each variable and each item the lines that it came from.
class Tracker {
public:
    Tracker(const Trace& trace, std::string_view output) : m_trace(trace), m_output(output), m_cursor(trace) {
        learn(trace.syntax(), nullptr);
    }

    void take(std::size_t step) {
        const StepMark mark = m_trace.mark(step);
        const auto statements = m_trace.statementsOn(mark.line);
        m_calls.resize(mark.depth + (mark.kind() == StepKind::Call && mark.depth > 0 ? 0 : 1));
        if (mark.kind() == StepKind::Call) {
            enter(statements);
        } else if (mark.kind() == StepKind::Line) {
            begin(statements);
            read(statements);
        }
        m_cursor.seek(step);
        if (mark.kind() == StepKind::Resume) {
            // The call may have changed what the rest of the line reads.
            read(statements);
        }
        if (mark.kind() == StepKind::Call) {
            bindArguments(statements);
        } else {
            write(step, statements);
        }
    }

    std::vector<int> linesOf(std::string_view source) {
        Sources found = source == "stdout" ? m_printed : m_lastTopLevel;
        const auto name = m_trace.nameId(source.substr(source.find(':') + 1));
        if (source.starts_with("call:")) {
            found = name ? m_returned[*name] : LineSets::none;
        } else if (source.starts_with("var:")) {
            found = LineSets::none;
            for (const auto part : std::views::split(source.substr(source.find(':') + 1), ',')) {
                const auto variable = m_trace.nameId(std::string_view(part.begin(), part.end()));
                if (const auto value = variable ? m_cursor.valueOf({0, *variable}) : std::nullopt) {
                    found = m_sets.join(found, m_sets.join(m_calls[0].variables[*variable], contentsOf(*value)));
                }
            }
        }
        return m_sets.lines(found);
    }

private:
    struct Call {
        std::unordered_map<NameId, Sources> variables;
        std::unordered_map<const Node*, Sources> decisions; ///< What each header's latest visit depended on.
        Sources present = LineSets::none;                   ///< What the running statement has read.
        Sources cause = LineSets::none;                     ///< What led to this call.
        const Node* statement = nullptr;
        bool inExpression = false; ///< A comprehension or a lambda.
        bool isClassBody = false;
    };

    void learn(const Node& block, const Node* parent) {
        for (const Node& statement : block.children) {
            if (!statement.isStatement()) {
                continue;
            }
            StatementFacts& facts = m_facts[&statement] = {.parent = parent};
            statement.walkHeader([&](const Node& node) {
                facts.ownLines =
                    m_sets.join(facts.ownLines, node.start.line == 0 ? LineSets::none : m_sets.only(node.start.line));
                return true;
            });
            facts.spansLines = m_sets.lines(facts.ownLines).size() > 1;
            statement.walkHeader([&](const Node& node) {
                const bool alsoRead = statement.kind == "AugAssign";
                if (const auto name = node.kind == "Name" && node.stored ? m_trace.nameId(node.text) : std::nullopt;
                    name && !inComprehension(statement, node)) {
                    facts.stores.push_back(*name);
                }
                if (isPath(node) && (!node.stored || alsoRead || node.kind != "Name")) {
                    facts.reads.push_back(&node);
                }
                return !isPath(node);
            });
            learn(statement, statement.kind.ends_with("Def") ? nullptr : &statement);
        }
    }

    static bool inComprehension(const Node& statement, const Node& name) {
        return contains(statement, [&](const Node& node) {
            return node.kind == "comprehension" && contains(node, [&](const Node& part) { return &part == &name; });
        });
    }

    void enter(std::span<const Node* const> statements) {
        const Call& caller = m_calls.back();
        const bool defined = !statements.empty() && statements.front()->kind.ends_with("Def");
        const Sources cause =
            m_sets.join(caller.present, defined ? m_facts[statements.front()].ownLines : LineSets::none);
        m_calls.push_back({.present = cause, .cause = cause, .inExpression = !defined});
    }

    /// What is there at a call's start and is no argument belongs to an enclosing function, or to a paused generator.
    void bindArguments(std::span<const Node* const> statements) {
        Call& call = m_calls.back();
        call.isClassBody = !statements.empty() && statements.front()->kind == "ClassDef";
        for (const Variable& variable : m_cursor.state().frames().back().variables) {
            const auto declares = [&](const Node& node) {
                return node.kind == "arg" && node.text == m_trace.name(variable.name);
            };
            const bool isArgument = !statements.empty() && contains(*statements.front(), declares);
            call.variables[variable.name] =
                m_sets.join(call.cause, isArgument ? LineSets::none : m_latestLocals[variable.name]);
        }
        writeObjects(m_cursor.delta(), call.cause);
    }

    void begin(std::span<const Node* const> statements) {
        Call& call = m_calls.back();
        const Node* first = statements.empty() ? nullptr : statements.front();
        if (!call.inExpression && (first != std::exchange(call.statement, first) || !m_facts[first].spansLines)) {
            call.present = call.cause;
        }
        if (first != nullptr && first->kind == "ExceptHandler") {
            call.present = m_sets.join(call.present, m_raised);
        }
    }

    void read(std::span<const Node* const> statements) {
        Call& call = m_calls.back();
        for (const Node* statement : statements) {
            const StatementFacts& facts = m_facts[statement];
            call.present = m_sets.join(m_sets.join(call.present, facts.ownLines), call.decisions[facts.parent]);
            for (const Node* path : facts.reads) {
                // Storing into an object depends on which object it is, but not on what else is in it.
                const bool storesInto = path->stored && statement->kind != "AugAssign" && !path->children.empty();
                call.present = m_sets.join(call.present, storesInto ? partsOf(*path, false) : sourcesOf(*path, true));
            }
        }
    }

    Sources sourcesOf(const Node& node, bool withContents) {
        const auto value = isPath(node) ? lookUp(m_cursor, node) : std::nullopt;
        if (!value) {
            return m_sets.join(partsOf(node, true), classOfOwner(node));
        }
        const auto variable = node.kind == "Name" ? m_cursor.resolve(node.text) : std::nullopt;
        const Sources own =
            variable ? m_calls[std::min<std::size_t>(variable->depth, m_calls.size() - 1)].variables[variable->name]
                     : m_sets.join(partsOf(node, false), writerOf(*value));
        return withContents ? m_sets.join(own, contentsOf(*value)) : own;
    }

    /// An attribute that an instance lacks comes from its class.
    Sources classOfOwner(const Node& node) {
        const bool isData = node.kind == "Attribute" && node.role != "func" && !node.children.empty();
        const auto owner = isData ? lookUp(m_cursor, node.children.front()) : std::nullopt;
        return owner ? sourcesOf({.kind = "Name", .text = std::string(typeName(m_cursor, *owner))}, true)
                     : LineSets::none;
    }

    Sources partsOf(const Node& node, bool withOwnersContents) {
        Sources all = LineSets::none;
        for (const Node& part : node.children) {
            all = m_sets.join(all, sourcesOf(part, withOwnersContents || &part != node.children.data()));
        }
        return all;
    }

    Sources writerOf(ValueRef item) const {
        const auto after = std::ranges::upper_bound(m_writers, item, {}, &std::pair<ValueRef, Sources>::first);
        return after == m_writers.begin() ? LineSets::none : std::prev(after)->second;
    }

    Sources contentsOf(ValueRef value) {
        // Past this much, every change to any object is taken to matter, which keeps a loop over a table linear.
        constexpr std::size_t maxItemsFollowed = 200;
        if (m_cursor.objectAt(value) == nullptr) {
            return LineSets::none;
        }
        Sources all = LineSets::none;
        std::size_t followed = 0;
        for (std::vector<ValueRef> open{value}; !open.empty();) {
            const ValueRef next = open.back();
            open.pop_back();
            if (const Object* object = m_cursor.objectAt(next)) {
                const ObjectId id = m_trace.value(next).id;
                all = m_sets.join(all, m_objects[id]);
                if (m_cursor.state().holdsObjects(id)) {
                    if ((followed += object->items.size()) > maxItemsFollowed) {
                        return m_sets.join(all, m_anyInnerChange);
                    }
                    open.insert(open.end(), object->items.begin(), object->items.end());
                }
            }
        }
        return all;
    }

    void write(std::size_t step, std::span<const Node* const> statements) {
        const Delta& delta = m_cursor.delta();
        Call& call = m_calls.back();
        const auto store = [&](VariableKey key) {
            m_calls[std::min<std::size_t>(key.depth, m_calls.size() - 1)].variables[key.name] = call.present;
            if (key.depth > 0) {
                m_latestLocals[key.name] = call.present;
            }
        };
        std::ranges::for_each(delta.assigned, store);
        for (const Node* statement : statements) {
            // Assigning the value that a name already has leaves no event.
            const bool ran =
                statements.size() == 1 && !call.inExpression && !delta.raised && !entersCall(m_trace, step);
            for (const NameId name : ran ? m_facts[statement].stores : std::vector<NameId>()) {
                store(m_cursor.resolve(m_trace.name(name)).value_or(VariableKey{0, name}));
            }
            call.decisions[statement] = call.present;
            if (statement->kind == "Break" || statement->kind == "Continue") {
                leaveTurn(call, statement);
            }
        }
        writeObjects(delta, call.present);
        notePrinting(delta.printedBefore, call.present);
        m_raised = delta.raised ? call.present : m_raised;
        if (delta.returned && m_calls.size() > 1) {
            Sources returned = m_sets.join(call.present, contentsOf(*delta.returned));
            for (const auto& [name, sources] : call.variables) {
                returned = call.isClassBody ? m_sets.join(returned, sources) : returned;
            }
            m_returned[m_cursor.state().frames().back().function] = returned;
            Call& caller = m_calls[m_calls.size() - 2];
            caller.present = m_sets.join(caller.present, returned);
        } else if (m_calls.size() == 1) {
            m_lastTopLevel = call.present;
        }
    }

    /// Keeps what fed the last line that is not blank, which several prints may have made.
    void notePrinting(std::size_t before, Sources sources) {
        const std::size_t start = std::min(before, m_output.size());
        const std::string_view fresh = m_output.substr(start, m_cursor.state().printed() - before);
        if (const std::size_t end = fresh.find_last_not_of(" \t\r\n"); end != std::string_view::npos) {
            const bool goesOn = start > 0 && m_output[start - 1] != '\n' && fresh.find('\n') > end;
            m_printed = goesOn ? m_sets.join(m_printed, sources) : sources;
        }
    }

    void writeObjects(const Delta& delta, Sources sources) {
        for (const ObjectId id : delta.created) {
            m_objects[id] = sources;
        }
        for (const auto* changed : {&delta.created, &delta.mutated}) {
            for (const ObjectId id : *changed) {
                m_objects[id] = m_sets.join(m_objects[id], sources);
                m_anyInnerChange =
                    m_cursor.state().isHeld(id) ? m_sets.join(m_anyInnerChange, sources) : m_anyInnerChange;
                if (m_writers.empty() || m_writers.back().second != sources) {
                    m_writers.emplace_back(delta.startOffset, sources);
                }
            }
        }
    }

    /// Cutting a turn short decides the values that the loop leaves behind.
    void leaveTurn(Call& call, const Node* jump) {
        while (jump != nullptr && !isLoop(*jump)) {
            jump = m_facts[jump].parent;
        }
        for (auto& [name, sources] : call.variables) {
            if (jump != nullptr && std::ranges::binary_search(m_sets.lines(sources), jump->start.line)) {
                sources = m_sets.join(sources, call.present);
            }
        }
    }

    const Trace& m_trace;
    std::string_view m_output;
    Cursor m_cursor;
    LineSets m_sets;
    std::unordered_map<const Node*, StatementFacts> m_facts;
    std::vector<Call> m_calls{1};
    std::unordered_map<ObjectId, Sources> m_objects;
    std::vector<std::pair<ValueRef, Sources>> m_writers; ///< For the items written from each offset on.
    std::unordered_map<NameId, Sources> m_returned;
    Sources m_anyInnerChange = LineSets::none;
    std::unordered_map<NameId, Sources> m_latestLocals;
    Sources m_raised = LineSets::none;
    Sources m_printed = LineSets::none;
    Sources m_lastTopLevel = LineSets::none;
};

} // namespace

std::vector<int> linesFeedingAnswer(const Trace& trace, std::string_view answerSource, std::string_view output,
                                    const std::stop_token& stop) {
    Tracker tracker(trace, output);
    for (std::size_t step = 0; step < trace.size() && !stop.stop_requested(); ++step) {
        tracker.take(step);
    }
    return tracker.linesOf(answerSource);
}

} // namespace pal::debug
