#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

namespace pal::debug {

/// Sets of lines, each known by a number. A loop joins the same few sets again and again, so joins are remembered.
class LineSets {
public:
    using Id = std::uint32_t;
    static constexpr Id none = 0;

    LineSets() { intern({}); }

    Id only(int line) { return intern({line}); }

    Id join(Id left, Id right) {
        if (left == right || left == none || right == none) {
            return std::max(left, right);
        }
        const auto [known, added] =
            m_joins.try_emplace(std::uint64_t{std::min(left, right)} << 32 | std::max(left, right));
        if (added) {
            std::vector<int> both;
            std::ranges::set_union(lines(left), lines(right), std::back_inserter(both));
            known->second = intern(std::move(both));
        }
        return known->second;
    }

    [[nodiscard]] const std::vector<int>& lines(Id set) const { return *m_sets[set]; }

private:
    Id intern(std::vector<int> lines) {
        const auto [entry, added] = m_ids.try_emplace(std::move(lines), static_cast<Id>(m_sets.size()));
        if (added) {
            m_sets.push_back(&entry->first);
        }
        return entry->second;
    }

    std::map<std::vector<int>, Id> m_ids;
    std::vector<const std::vector<int>*> m_sets;
    std::unordered_map<std::uint64_t, Id> m_joins;
};

} // namespace pal::debug
