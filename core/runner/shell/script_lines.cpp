#include "core/runner/shell/script_lines.h"

#include "core/runner/step_writer.h"

#include <algorithm>
#include <utility>

namespace pal::runner {
namespace {

constexpr auto none = std::string_view::npos;
constexpr std::string_view wordEnds = " \t\n;&|()<>";

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

class Scanner {
public:
    explicit Scanner(std::string_view script) : m_rest(script) {}

    std::vector<CommandLine> scan() {
        std::vector<CommandLine> lines;
        for (skipGaps(); !m_rest.empty(); skipGaps()) {
            lines.push_back(readCommandLine());
        }
        return lines;
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(taken.size());
        m_line += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    bool accept(std::string_view text) { return m_rest.starts_with(text) && !take(text.size()).empty(); }

    void skipGaps() {
        while (take(m_rest.find_first_not_of(" \t\n")), m_rest.starts_with('#')) {
            take(m_rest.find('\n'));
        }
    }

    /// Goes past the closing mark of a quote or bracket, and all that is nested in it.
    void skipEnclosed(char closing) {
        for (std::string open(1, closing); !open.empty() && !m_rest.empty();) {
            const char letter = take(1)[0];
            const char inner = open.back();
            if (letter == inner) {
                open.pop_back();
            } else if (inner == '\'') {
                continue;
            } else if (letter == '\\') {
                take(1);
            } else if (letter == '$' && accept("(")) {
                open += ')';
            } else if (inner == ')' && (letter == ' ' || letter == '\n') && m_rest.starts_with('#')) {
                take(m_rest.find('\n'));
            } else if (inner == ')' && std::string_view("'\"`(").find(letter) != none) {
                open += letter == '(' ? ')' : letter;
            }
        }
    }

    std::string_view readWord() {
        const std::string_view start = m_rest;
        while (!m_rest.empty() && wordEnds.find(m_rest[0]) == none) {
            if (accept("${")) {
                skipEnclosed('}');
            } else if (accept("$'")) {
                while (!m_rest.empty() && !accept("'")) {
                    take(m_rest[0] == '\\' ? 2 : 1);
                }
            } else if (const char letter = take(1)[0]; letter == '\\') {
                take(1);
            } else if (letter == '\'' || letter == '"' || letter == '`') {
                skipEnclosed(letter);
            }
        }
        return start.substr(0, start.size() - m_rest.size());
    }

    void noteDocument() {
        take(m_rest.find_first_not_of("- \t"));
        std::string end(readWord());
        std::erase_if(end, [](char letter) { return letter == '\'' || letter == '"' || letter == '\\'; });
        m_documentEnds.push_back(end);
    }

    /// From the end of the line that opens them to the end of their last.
    void skipDocuments() {
        for (const std::string& end : std::exchange(m_documentEnds, {})) {
            while (accept("\n")) {
                take(m_rest.find_first_not_of('\t'));
                if (take(m_rest.find('\n')) == end) {
                    break;
                }
            }
        }
    }

    /// Returns whether a command may start after it.
    bool noteKeyword(std::string_view word, CommandLine& line) const {
        const bool isCondition = isOneOf(word, {"if", "elif", "while", "until", "!"});
        // `read` ends a loop without complaining, so it must not excuse the command that feeds it.
        const bool reads = m_rest.substr(0, m_rest.find_first_of(";\n")).find(" read ") != std::string_view::npos;
        line.expectsFailure = line.expectsFailure || (isCondition && !reads);
        line.loopsOpened += isOneOf(word, {"for", "while", "until"}) ? 1 : 0;
        line.loopsClosed += word == "done" ? 1 : 0;
        return isCondition || isOneOf(word, {"do", "then", "else", "{"});
    }

    CommandLine readCommandLine() {
        CommandLine line{.first = m_line, .isSubshell = m_rest.starts_with('(')};
        bool startsCommand = true;
        bool goesOn = false;
        while (take(m_rest.find_first_not_of(" \t")), !m_rest.empty()) {
            if (m_rest[0] == '\n') {
                skipDocuments();
                if (!goesOn) {
                    break;
                }
                take(1);
            } else if (m_rest[0] == '#') {
                take(m_rest.find('\n'));
            } else if (accept("\\\n") || accept("<<<") || accept(">&") || accept("&>")) {
                continue;
            } else if (accept("<<")) {
                noteDocument();
            } else if (const bool isOr = accept("||"); isOr || accept("&&")) {
                line.expectsFailure = line.expectsFailure || isOr;
                startsCommand = goesOn = true;
            } else if (wordEnds.find(m_rest[0]) == none) {
                const std::string_view word = readWord();
                startsCommand = startsCommand && noteKeyword(word, line);
                goesOn = false;
            } else {
                const char sign = take(1)[0];
                if (sign == '(') {
                    skipEnclosed(')');
                }
                line.isSubshell = line.isSubshell && sign != '|' && sign != '&';
                startsCommand = sign != '<' && sign != '>' && sign != '(';
                goesOn = sign == '|';
            }
        }
        line.last = m_line;
        return line;
    }

    std::string_view m_rest;
    int m_line = 1;
    std::vector<std::string> m_documentEnds;
};

} // namespace

ScriptLines::ScriptLines(std::string_view script) : m_lines(Scanner(script).scan()) {}

CommandLine ScriptLines::at(int line) const {
    const auto found = std::ranges::lower_bound(m_lines, line, {}, &CommandLine::last);
    return found != m_lines.end() && found->first <= line ? *found : CommandLine{line, line};
}

trace::Node ScriptLines::syntax() const {
    constexpr std::size_t maxNesting = 100;
    trace::Node script{.kind = trace::bashRoot};
    std::vector<trace::Node*> open{&script};
    for (const CommandLine& line : m_lines) {
        trace::Node& added = open.back()->children.emplace_back(
            statementNode(line.loopsOpened > 0 ? "For" : "Command", line.first, line.last));
        for (trace::Node* loop : std::span(open).subspan(1)) {
            loop->end.line = line.last;
        }
        if (line.loopsOpened > line.loopsClosed && open.size() < maxNesting) {
            open.push_back(&added);
        } else if (line.loopsOpened > 0) {
            added.children.push_back(statementNode("Command", line.first, line.last));
        } else if (line.loopsClosed > 0 && open.size() > 1) {
            open.pop_back();
        }
    }
    return script;
}

} // namespace pal::runner
