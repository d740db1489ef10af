#pragma once

#include "ui/models/latest_work.h"

#include <QCoroTask>

namespace pal::ui {

/// Hands the task's value to `then`, unless it is no longer wanted by that time. See LatestWork.
template <typename Value, typename Then>
QCoro::Task<> whenDone(QCoro::Task<Value> task, std::stop_token unwanted, Then then) {
    const Value value = co_await task;
    if (!unwanted.stop_requested()) {
        then(value);
    }
}

} // namespace pal::ui
