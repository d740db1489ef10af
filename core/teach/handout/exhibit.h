#pragma once

#include "core/html/page.h"
#include "core/teach/lesson.h"

namespace pal::handout {

struct Replayed {
    Exhibit exhibit;
    Method method = Method::Pal;
    Solution solution;
    Language language = Language::Python;
};

/// A card with its attempts and its answer. What gives the answer away has the class `secret`.
void writeExhibit(Page& page, const LessonStep& step, const Replayed& replayed);

} // namespace pal::handout
