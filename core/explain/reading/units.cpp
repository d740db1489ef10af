#include "core/explain/reading/units.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <vector>

namespace pal::explain {
namespace {

struct Entry {
    Unit unit;
    std::vector<std::string_view> spellings;
    std::vector<double> factors;
};

const Entry* entryNamed(std::string_view stem) {
    using enum Dimension;
    static const std::vector<Entry> entries{
        {{"second", Clock, 1}, {"sec"}, {60, 3600}},
        {{"minute", Clock, 60}, {"min"}, {60, 1440}},
        {{"hour", Clock, 3600}, {"hr", "hrs"}, {60, 24, 3600}},
        {{"day", Calendar, 1}, {}, {7, 24, 30, 31, 365}},
        {{"week", Calendar, 7}, {}, {7, 5, 4, 52}},
        {{"month", Calendar, 30}, {}, {12, 4, 30, 31, 28}},
        {{"year", Calendar, 365}, {"yr", "yrs"}, {12, 52, 365, 366}},
        {{"decade", Calendar, 3650}, {}, {10}},
        {{"century", Calendar, 36500}, {}, {100}},
        {{"inch", Length, 25.4}, {}, {12, 36, 2.54}},
        {{"foot", Length, 304.8}, {"ft"}, {12, 3, 5280}},
        {{"yard", Length, 914.4}, {"yd"}, {3, 36, 1760}},
        {{"mile", Length, 1'609'344}, {"mph"}, {5280, 1760}},
        {{"millimeter", Length, 1}, {"mm", "millimetre"}, {10, 1000}},
        {{"centimeter", Length, 10}, {"cm", "centimetre"}, {10, 100}},
        {{"meter", Length, 1000}, {"metre"}, {100, 1000}},
        {{"kilometer", Length, 1'000'000}, {"km", "kilometre", "kph"}, {1000}},
        {{"milligram", Weight, 1}, {"mg"}, {1000}},
        {{"gram", Weight, 1000}, {}, {1000}},
        {{"kilogram", Weight, 1'000'000}, {"kg", "kgs", "kilo"}, {1000}},
        {{"ounce", Weight, 28'349.5}, {"oz"}, {16, 8, 128}},
        {{"pound", Weight, 453'592}, {"lb", "lbs"}, {16, 2000}},
        {{"ton", Weight, 907'184'000}, {"tonne"}, {2000, 1000}},
        {{"milliliter", Volume, 1}, {"ml", "millilitre"}, {1000}},
        {{"liter", Volume, 1000}, {"litre"}, {1000}},
        {{"pint", Volume, 473.125}, {}, {2, 8, 16}},
        {{"quart", Volume, 946.25}, {}, {2, 4, 32}},
        {{"gallon", Volume, 3785}, {}, {4, 8, 16, 128}},
        {{"cent", Money, 1}, {"¢", "penny"}, {100}},
        {{"dollar", Money, 100}, {"$", "€", "£", "euro"}, {100}},
    };
    static const auto byName = [] {
        std::unordered_map<std::string_view, const Entry*> all;
        for (const Entry& entry : entries) {
            all[entry.unit.name] = &entry;
            for (const std::string_view spelling : entry.spellings) {
                all[spelling] = &entry;
            }
        }
        return all;
    }();
    const auto found = byName.find(stem);
    return found == byName.end() ? nullptr : found->second;
}

} // namespace

const Unit* unitNamed(std::string_view stem) {
    const Entry* entry = entryNamed(stem);
    return entry == nullptr ? nullptr : &entry->unit;
}

std::span<const double> factorsOf(const Unit& unit) {
    return entryNamed(unit.name)->factors;
}

bool converts(const Unit& unit, double factor) {
    return std::ranges::any_of(factorsOf(unit), [&](double own) { return same(own, factor) || same(own * factor, 1); });
}

bool same(double a, double b) {
    return std::abs(a - b) <= 1e-12 * std::max({1.0, std::abs(a), std::abs(b)});
}

bool isWhole(double value) {
    return std::abs(value - std::round(value)) < 1e-6;
}

} // namespace pal::explain
