#include "core/runner/attached.h"

namespace pal::runner {

std::vector<Attached> attachedIn(std::span<char*> arguments) {
    constexpr std::size_t wordsForOne = 2;
    std::vector<Attached> files;
    for (; arguments.size() >= wordsForOne; arguments = arguments.subspan(wordsForOne)) {
        files.push_back({arguments[0], arguments[1]});
    }
    return files;
}

} // namespace pal::runner
