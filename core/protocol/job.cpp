#include "core/protocol/job.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace pal {

const char* outcomeName(Outcome outcome) {
    static constexpr std::array names{"ok",        "syntax_error", "runtime_error", "memory",     "denied",
                                      "no_answer", "timeout",      "crashed",       "no_program", "invalid_answer",
                                      "truncated", "model_error",  "cancelled"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::optional<AnswerRule> AnswerRule::parse(std::string_view text) {
    for (const auto& [spelling, kind] :
         {std::pair{"auto", Kind::Auto}, {"stdout", Kind::Stdout}, {"last", Kind::Last}}) {
        if (text == spelling) {
            return AnswerRule{kind, {}};
        }
    }
    const auto inName = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80; };
    for (const auto& [prefix, kind] : {std::pair{"var:", Kind::Variable}, {"call:", Kind::Call}}) {
        if (text.starts_with(prefix)) {
            text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ', text.find(':') + 1)));
            text.remove_suffix(kind == Kind::Call && text.ends_with("()") ? 2 : 0);
            if (!text.empty() && std::ranges::all_of(text, inName)) {
                return AnswerRule{kind, std::string(text)};
            }
            break;
        }
    }
    return std::nullopt;
}

const std::vector<std::string>& defaultModules() {
    static const std::vector<std::string> modules{
        "abc",        "array",     "ast",        "base64",      "bisect",      "calendar", "cmath",   "collections",
        "contextlib", "copy",      "csv",        "dataclasses", "datetime",    "dateutil", "decimal", "difflib",
        "enum",       "fractions", "functools",  "graphlib",    "hashlib",     "heapq",    "io",      "itertools",
        "json",       "math",      "matplotlib", "numbers",     "numpy",       "operator", "pandas",  "pprint",
        "queue",      "random",    "re",         "statistics",  "string",      "struct",   "sympy",   "sys",
        "textwrap",   "time",      "types",      "typing",      "unicodedata", "warnings", "zoneinfo"};
    return modules;
}

} // namespace pal
