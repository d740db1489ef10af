#pragma once

#include "core/sandbox/sandbox.h"

namespace pal {

struct Finding {
    enum class State : std::uint8_t {
        Fine,
        Absent, ///< Something optional is not there.
        Broken, ///< Programs cannot run, or work cannot be kept.
    };
    State state = State::Fine;
    QString subject;
    QString detail;
    QString remedy;

    [[nodiscard]] QString stateName() const;
};

/// Tries the confinement and each library for real, and looks for the models. It takes a second or two.
QCoro::Task<QList<Finding>> examineSetUp(Sandbox& sandbox, std::stop_token stop = {});

} // namespace pal
