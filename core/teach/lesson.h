#pragma once

#include "core/solve/recording.h"

namespace pal {

/// One solution that a lesson shows. Its replies are replayed, and its programs really run.
struct Exhibit {
    QString templateName;
    /// Its model is empty for an illustration, which no model wrote.
    Recording recording;

    /// "Recorded from NAME", or that it is an illustration.
    [[nodiscard]] QString credit() const;
};

struct LessonStep {
    QString title;
    QString text;   ///< Markdown.
    QString reveal; ///< Markdown that stays hidden until the learner asks. The answers are hidden with it.
    /// One fills the five panes, and several stand side by side. They share their inputs.
    QList<Exhibit> exhibits;
    QString worked; ///< A worked solution to line the program up with.
    int line = 0;   ///< Where stepping starts; 0 for the program's end.
};

/// A lone solution or comparison is a lesson of one step.
struct Lesson {
    QString title;
    QString summary;
    QList<LessonStep> steps;
};

/// "Direct answer", "Chain of thought" or "PAL".
QString methodTitle(Method method);

} // namespace pal
