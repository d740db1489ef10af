#pragma once

#include "core/trace/bytes.h"

#include <string>
#include <vector>

namespace pal::trace {

/// A place in a program. Lines count from 1, columns in UTF-8 bytes from 0.
struct Position {
    int line = 0;
    int column = 0;

    auto operator<=>(const Position&) const = default;
};

/// A node of Python's syntax tree, under the names that its `ast` module uses.
struct Node {
    std::string kind;    ///< "Assign", "Name", ...
    std::string role;    ///< The parent's field that holds it; blocks are "statements" and "else".
    std::string text;    ///< Its identifier, its operator ("Add"), or the start of a constant's repr.
    bool stored = false; ///< It is assigned to or deleted, not read.
    Position start;      ///< Line 0 for the nodes that Python gives no place.
    Position end;
    std::vector<Node> children;

    [[nodiscard]] const Node* child(std::string_view inRole) const;
    [[nodiscard]] std::vector<const Node*> all(std::string_view inRole) const;

    /// Calls `enter` on this node and, where it returns true, on the nodes below.
    template <typename Enter>
    void walk(const Enter& enter) const {
        if (enter(*this)) {
            for (const Node& below : children) {
                below.walk(enter);
            }
        }
    }

    /// As walk, but leaves out the statements in this statement's blocks.
    template <typename Enter>
    void walkHeader(const Enter& enter) const {
        walk([&](const Node& node) { return (&node == this || !node.isStatement()) && enter(node); });
    }

    /// Statements, and the `except` and `case` clauses, which run as steps of their own.
    [[nodiscard]] bool isStatement() const;
};

/// Nodes nested deeper are left out of a tree.
constexpr int maxSyntaxDepth = 400;

void writeSyntax(ByteWriter& out, const Node& node);
Node readSyntax(ByteReader& in);

/// For each line, the statements that have a part of their own on it, in order. They point into `module`.
using LineStatements = std::vector<std::vector<const Node*>>;
LineStatements statementsByLine(const Node& module);

/// Gives the text at a node's place.
class Source {
public:
    explicit Source(std::string text);

    [[nodiscard]] std::string_view between(Position start, Position end) const;
    [[nodiscard]] std::string_view of(const Node& node) const { return between(node.start, node.end); }
    [[nodiscard]] std::string_view line(int number) const;

private:
    [[nodiscard]] std::size_t offsetOf(Position position) const;

    std::string m_text;
    std::vector<std::size_t> m_lineStarts;
};

} // namespace pal::trace
