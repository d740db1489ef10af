#pragma once

#include <cerrno>
#include <system_error>

namespace pal::worker {

template <typename Number>
Number checked(Number result, const char* what) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), what);
    }
    return result;
}

} // namespace pal::worker
