#pragma once

#include "core/base/result.h"

#include <functional>
#include <stop_token>

namespace pal {

/// Follows and stops long work. Work that is stopped ends with an error, and changes nothing.
struct Watch {
    std::stop_token stop;
    /// Called on the application's thread. `total` is 0 while it is not known.
    std::function<void(int done, int total)> onProgress;

    /// For the work to call at each row, on any thread.
    [[nodiscard]] Result<> reach(int done, int total) const;
};

} // namespace pal
