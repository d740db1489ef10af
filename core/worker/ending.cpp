#include "core/worker/ending.h"

#include <algorithm>

namespace pal::worker {

Ending endingOf(std::string_view program) {
    constexpr auto none = std::string_view::npos;
    program = program.substr(0, program.find_last_not_of(" \t\r\n") + 1);
    const std::size_t start = program.find_last_of("\r\n") + 1;
    const std::string_view line = program.substr(start);
    const auto count = [&](std::string_view letters) {
        return std::ranges::count_if(line, [&](char letter) { return letters.find(letter) != none; });
    };
    // Otherwise the line may be the end of a statement that began above it, or hold several.
    const std::string_view above = program.substr(0, program.substr(0, start).find_last_not_of("\r\n") + 1);
    if (count("\"'#;\f") != 0 || count("([{") != count(")]}") || above.ends_with('\\')) {
        return {};
    }
    if (line.starts_with(' ') || line.starts_with('\t')) {
        return {false, {}};
    }
    const std::string_view name = line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
    return !name.empty() && line.substr(name.size()).starts_with(" = ") ? Ending{false, line} : Ending{};
}

} // namespace pal::worker
