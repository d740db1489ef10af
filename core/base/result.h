#pragma once

#include <QString>
#include <tl/expected.hpp>

namespace pal {

/// Why something could not be done, in words for the user.
struct Error {
    QString message;
    int line = 0; ///< In the text that was being read; 0 when no line is to blame.
};

template <typename T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> failure(QString message, int line = 0) {
    return tl::unexpected(Error{std::move(message), line});
}

} // namespace pal
