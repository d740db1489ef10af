#pragma once

#include "core/teach/lesson.h"

// Where lessons are kept. A lesson's source is a shipped lesson's name, or a file's path.
namespace pal {

/// In the order in which they build on each other.
QStringList shippedLessonNames();
/// It may not exist yet.
QString ownLessonsFolder();
QStringList ownLessonPaths();
/// A file in that folder that does not exist yet.
QString newLessonPath(const QString& title);

/// An error's message names the file and the line.
Result<Lesson> loadLesson(const QString& source);

/// Appends a step, and leaves the file's text as it is. A new file gets the title.
Result<> addToLesson(const QString& path, const QString& title, const LessonStep& step);

} // namespace pal
