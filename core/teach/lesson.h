#pragma once

#include "core/solve/recording.h"

namespace pal {

/// As many as fit side by side.
constexpr int maxExhibits = 4;

/// One solution that a lesson shows. Its replies are replayed, and its programs really run.
struct Exhibit {
    QString templateName;
    /// Its model is empty for an illustration, which no model wrote.
    Recording recording;

    /// "Recorded from NAME", or that it is an illustration.
    [[nodiscard]] QString credit() const;
};

/// A program that a person typed, as if it were the reply to these inputs.
Result<Exhibit> illustrationOf(const QString& program, const QString& templateName, const QString& templateText,
                               const Inputs& inputs);

struct LessonStep {
    /// What the window shows beside a lone program.
    enum class View : std::uint8_t { Steps, Template, LineUp, Sweep };

    QString title;
    QString text;   ///< Markdown.
    QString reveal; ///< Markdown that stays hidden until the learner asks. The answers are hidden with it.
    /// One fills the five panes, and several stand side by side. They share their inputs.
    QList<Exhibit> exhibits;
    QString worked;  ///< A worked solution to line the program up with.
    int line = 0;    ///< Where stepping starts; 0 for the program's end.
    int attempt = 0; ///< The one to select, from 1; 0 for the one that decides.
    View view = View::Steps;
};

/// A lone solution or comparison is a lesson of one step.
struct Lesson {
    QString title;
    QString summary;
    QList<LessonStep> steps;
};

/// Who wrote the replies in these steps, as sentences.
QString creditsOf(const QList<LessonStep>& steps);

/// The shipped templates that answer the same examples directly, in a chain of thought and with a program.
QStringList usualRivals();

/// "Direct answer", "Chain of thought" or "PAL".
QString methodTitle(Method method);

} // namespace pal
