#pragma once

#include "core/teach/lesson.h"

#include <array>

// A lesson's file is YAML: a document for its title, and then one for each step. So a step is added by appending it.
namespace pal {

constexpr int lessonFormat = 1;
constexpr qsizetype maxLessonBytes = 16 << 20;
constexpr qsizetype maxLessonSteps = 200;
/// As the file spells LessonStep::View.
inline constexpr std::array lessonViewNames{"steps", "template", "line-up", "sweep"};

/// It may have no steps yet, and with no text it has no title either.
Result<Lesson> parseLesson(const QString& text);

/// The start of a lesson that has no steps yet.
QString lessonHeading(const QString& title, const QString& summary = {});
/// What follows the text of the steps `before`.
QString lessonStepText(const LessonStep& step, const QList<LessonStep>& before);

} // namespace pal
