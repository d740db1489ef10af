#pragma once

#include "core/eval/row.h"
#include "ui/widgets/pane.h"
#include "ui/widgets/text_view.h"

class QStackedLayout;

namespace pal::ui {

class ProgramView;
class TextLabel;

/// The program that gave a row's answer, with any error on its line, or the reply if it holds no program.
class SolutionPane : public Pane {
    Q_OBJECT

public:
    SolutionPane(const char* name, const QString& title);

    using Pane::header;
    void showRow(const RowDetail& row, const QString& caption, Colour tint = Colour::Muted);
    /// Says something below the program, and shades the line that it is about, from 1.
    void remark(const QString& text, int line);
    void clear();
    /// Shades the lines that are in only one of the two programs, if they have any in common.
    static void markChanges(SolutionPane& before, SolutionPane& after);

private:
    ProgramView* m_program;
    TextView* m_reply;
    QStackedLayout* m_stack;
    TextLabel* m_remark;
};

/// What was compared with what, or what went wrong, in the verdict's colour.
TextView::Run explanationOf(const RowSummary& row);
/// The question, and each further input under its name.
QList<TextView::Run> inputsOf(const RunRow& row);
/// For prose, in the font of the window's controls.
TextView* makeProseView(const char* name, const QString& accessibleName);

} // namespace pal::ui
