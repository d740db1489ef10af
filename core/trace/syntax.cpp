#include "core/trace/syntax.h"

#include "core/trace/format.h"

#include <algorithm>
#include <array>
#include <limits>

namespace pal::trace {
namespace {

constexpr std::size_t maxNodes = 2'000'000;
constexpr std::size_t maxStatementsOnLine = 64;

Position readPosition(ByteReader& in) {
    const auto line = static_cast<int>(in.below(maxLine + 1));
    return {line, static_cast<int>(in.below(std::numeric_limits<int>::max()))};
}

Node readNode(ByteReader& in, int depth, std::size_t& nodes) {
    require(depth <= maxSyntaxDepth && ++nodes <= maxNodes);
    Node node;
    node.kind = in.text();
    node.role = in.text();
    node.text = in.text();
    node.stored = in.below(2) != 0;
    node.start = readPosition(in);
    node.end = readPosition(in);
    for (auto count = in.number(); count > 0; --count) {
        node.children.push_back(readNode(in, depth + 1, nodes));
    }
    return node;
}

} // namespace

const Node* Node::child(std::string_view inRole) const {
    const auto found = std::ranges::find(children, inRole, &Node::role);
    return found == children.end() ? nullptr : &*found;
}

std::vector<const Node*> Node::all(std::string_view inRole) const {
    std::vector<const Node*> found;
    for (const Node& below : children) {
        if (below.role == inRole) {
            found.push_back(&below);
        }
    }
    return found;
}

bool Node::isStatement() const {
    static constexpr auto blocks =
        std::to_array<std::string_view>({"statements", "else", "finalbody", "handlers", "cases"});
    return std::ranges::find(blocks, role) != blocks.end();
}

void writeSyntax(ByteWriter& out, const Node& node) {
    out.text(node.kind);
    out.text(node.role);
    out.text(node.text);
    out.number(node.stored ? 1 : 0);
    for (const int number : {node.start.line, node.start.column, node.end.line, node.end.column}) {
        out.number(static_cast<std::uint64_t>(number));
    }
    out.number(node.children.size());
    for (const Node& below : node.children) {
        writeSyntax(out, below);
    }
}

Node readSyntax(ByteReader& in) {
    std::size_t nodes = 0;
    return readNode(in, 0, nodes);
}

LineStatements statementsByLine(const Node& module) {
    LineStatements byLine;
    module.walk([&](const Node& statement) {
        if (!statement.isStatement()) {
            return true;
        }
        statement.walkHeader([&](const Node& part) {
            // A block's last line is not its header's.
            for (const int line : {part.start.line, &part == &statement ? 0 : part.end.line}) {
                byLine.resize(std::max(byLine.size(), static_cast<std::size_t>(line) + 1));
                auto& here = byLine[static_cast<std::size_t>(line)];
                if (line != 0 && here.size() < maxStatementsOnLine && (here.empty() || here.back() != &statement)) {
                    here.push_back(&statement);
                }
            }
            return true;
        });
        return true;
    });
    return byLine;
}

Source::Source(std::string text) : m_text(std::move(text)), m_lineStarts{0} {
    for (std::size_t at = 0; at < m_text.size(); ++at) {
        if (m_text[at] == '\n' || (m_text[at] == '\r' && m_text[at + 1] != '\n')) {
            m_lineStarts.push_back(at + 1);
        }
    }
}

std::size_t Source::offsetOf(Position position) const {
    const auto index = static_cast<std::size_t>(position.line - 1);
    return index < m_lineStarts.size()
               ? std::min(m_text.size(), m_lineStarts[index] + static_cast<std::size_t>(position.column))
               : m_text.size();
}

std::string_view Source::between(Position start, Position end) const {
    const std::size_t from = offsetOf(start);
    return std::string_view(m_text).substr(from, std::max(from, offsetOf(end)) - from);
}

std::string_view Source::line(int number) const {
    const std::string_view text = between({number, 0}, {number + 1, 0});
    return text.substr(0, text.find_last_not_of("\r\n") + 1);
}

} // namespace pal::trace
