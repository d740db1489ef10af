#include "core/protocol/artifacts.h"

#include <algorithm>
#include <array>

namespace pal {
namespace {

using namespace std::string_view_literals;

/// A small file can claim a picture that would take gigabytes to show.
bool isModestPng(std::string_view bytes) {
    constexpr std::string_view start = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"sv;
    const auto isModestAt = [&](std::size_t offset) {
        std::uint32_t pixels = 0;
        for (const char byte : bytes.substr(offset, sizeof pixels)) {
            pixels = pixels << 8 | static_cast<unsigned char>(byte);
        }
        return pixels > 0 && pixels <= maxFigurePixels;
    };
    return bytes.starts_with(start) && bytes.size() > start.size() + 8 && isModestAt(start.size()) &&
           isModestAt(start.size() + 4);
}

} // namespace

bool arePlausible(const std::vector<Artifact>& artifacts) {
    std::size_t figures = 0;
    std::size_t tables = 0;
    for (const auto& [kind, name, bytes] : artifacts) {
        const bool isTable = kind == Artifact::Kind::Table;
        const bool isPassed = isTable && tables == 0 && name == passedTableName;
        if (++(isTable ? tables : figures) > maxArtifactsOfAKind || name.empty() ||
            name.size() > maxArtifactNameBytes || bytes.size() > (isPassed ? maxPassedTableBytes : maxArtifactBytes) ||
            (!isTable && (kind != Artifact::Kind::Figure || !isModestPng(bytes)))) {
            return false;
        }
    }
    return true;
}

bool drawsFigures(std::string_view code) {
    constexpr std::array signs{"matplotlib"sv, "seaborn"sv, ".plot("sv, ".plot."sv, ".hist("sv, ".boxplot("sv};
    return std::ranges::any_of(signs, [&](std::string_view sign) { return code.find(sign) != std::string_view::npos; });
}

} // namespace pal
