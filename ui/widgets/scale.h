#pragma once

#include <QList>

#include <cmath>

namespace pal::ui {

/// A range that ends on round numbers, about four steps apart.
struct Scale {
    double low = 0;
    double high = 1;
    double step = 1;

    static Scale around(double least, double most) {
        const double rough = (most - least) / 4;
        const double power = std::pow(10, std::floor(std::log10(rough)));
        const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
        return {std::floor(least / step) * step, std::ceil(most / step) * step, step};
    }

    [[nodiscard]] double share(double value) const { return (value - low) / (high - low); }
    [[nodiscard]] QList<double> ticks() const {
        QList<double> values;
        for (long count = 0; count <= std::lround((high - low) / step); ++count) {
            values << low + static_cast<double>(count) * step;
        }
        return values;
    }
};

} // namespace pal::ui
