#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace pal::explain {

enum class Dimension : std::uint8_t { Clock, Calendar, Length, Weight, Volume, Money };

struct Unit {
    std::string_view name;
    Dimension dimension;
    double size; ///< In the smallest unit of its dimension.
};

/// The unit that a stem spells, if any.
const Unit* unitNamed(std::string_view stem);

/// Whether a person might multiply by `factor` to go between this unit and another: 60 for hours, 4 or 30 for months.
bool converts(const Unit& unit, double factor);
/// Those factors.
std::span<const double> factorsOf(const Unit& unit);

/// Equal but for the error of floats.
bool same(double a, double b);
bool isWhole(double value);

} // namespace pal::explain
