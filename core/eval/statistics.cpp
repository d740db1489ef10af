#include "core/eval/statistics.h"

#include <boost/math/distributions/binomial.hpp>

#include <algorithm>

namespace pal {

using Binomial = boost::math::binomial;

std::optional<Proportion> proportionOf(int part, int whole) {
    if (whole <= 0 || part < 0 || part > whole) {
        return std::nullopt;
    }
    constexpr double eachTail = 0.025;
    return Proportion{static_cast<double>(part) / whole, Binomial::find_lower_bound_on_p(whole, part, eachTail),
                      Binomial::find_upper_bound_on_p(whole, part, eachTail)};
}

double chanceOfSplit(int fixed, int broken) {
    return fixed == broken ? 1 : std::min(1.0, 2 * cdf(Binomial(fixed + broken, 0.5), std::min(fixed, broken)));
}

} // namespace pal
