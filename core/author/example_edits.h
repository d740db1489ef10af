#pragma once

#include "core/prompt/examples.h"
#include "core/prompt/line_edit.h"
#include "core/prompt/template.h"

// What the outline of examples does to a template's lines.
namespace pal {

LineEdit switching(const QStringList& lines, const Example& example, bool on);
LineEdit deleting(const Example& example);
/// An empty answer removes the expectation.
LineEdit expecting(const Example& example, const QString& answer);
/// Puts the lines of `moved` on the far side of those of `passed`, and of all that is between them.
LineEdit moving(const QStringList& lines, LineRange moved, LineRange passed);

struct NewExample {
    Inputs inputs;
    QString reply; ///< A program, or prose for a method that runs none.
    QString expected;
};

/// A last example, in the form that the template's question and other examples have.
Result<LineEdit> adding(const QString& templateText, const NewExample& example, const QString& stage = {});
/// One to fill in.
Result<LineEdit> addingBlank(const QString& templateText);

} // namespace pal
