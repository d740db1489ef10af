#pragma once

#include "core/answer/label.h"
#include "core/eval/score.h"
#include "core/solve/recording.h"

namespace pal {

/// The user's word on a label. It holds for the same question in every run, past and future.
struct LabelMark {
    bool doubtful = false;
    QString corrected; ///< Empty to keep the data set's label.

    bool operator==(const LabelMark&) const = default;
};

/// A data set's row, as a run keeps it.
struct RunRow {
    int number = 0; ///< In the data set, from 1.
    Inputs inputs;
    std::optional<Label> label;
    QString worked; ///< The solution that came with the label, if any did.

    /// Those that the template has a place for.
    [[nodiscard]] Inputs inputsFor(const Template& source) const;
    /// After the user's correction.
    [[nodiscard]] std::optional<Label> labelAfter(const LabelMark& mark) const;
    /// An error names the row.
    [[nodiscard]] Result<Problem> pose(const Template& source) const;
};

/// What a table shows of a row. Its texts are on one line, and cut short.
struct RowSummary {
    int number = 0;
    QString question;
    QString gist; ///< The question, less a long start that it shares with the others.
    QString answer;
    QString target; ///< After correction.
    Verdict verdict = Verdict::Pending;
    Outcome outcome = Outcome::Cancelled;
    QString cause;
    QString hint;                ///< The kind of its program's first hint; empty if it has none.
    QString explanation;         ///< What was compared with what, or the error.
    std::optional<bool> correct; ///< Known also for examples and doubtful labels, which are not scored.
    LabelMark mark;
    int attempts = 0;
    Spending spending;
};

struct RowDetail {
    RowSummary summary;
    RunRow row;                       ///< With the data set's own label.
    std::optional<Solution> solution; ///< Nothing while pending. It has no prompts and no traces.
    Recording recording;              ///< Opens the row in the five panes.

    /// Empty where the user has corrected the label that it leads to.
    [[nodiscard]] QString worked() const { return summary.mark.corrected.isEmpty() ? row.worked : QString(); }
};

struct RowQuery {
    enum class Order : std::uint8_t { Number, Verdict, Question, Answer, Target, Cause, Attempts, Tokens, Seconds };

    QList<Verdict> verdicts; ///< Any of these; empty for all.
    QString cause;           ///< One of Score::causes, or the part before its colon; empty for all.
    QString hint;            ///< The kind of the first hint, or `noHint`; empty for all.
    QString text;            ///< In the question, the answer or the target, in any case.
    Order order = Order::Number;
    bool descending = false;

    bool operator==(const RowQuery&) const = default;
};

} // namespace pal
