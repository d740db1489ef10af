#pragma once

#include "core/teach/lesson.h"

namespace pal {

/// One HTML file that works offline, in which a student steps through the lesson's programs. They are run again for
/// it. The calling thread does not wait.
QCoro::Task<Result<QByteArray>> handoutOf(Lesson lesson, Sandbox& sandbox, std::stop_token stop = {});

} // namespace pal
