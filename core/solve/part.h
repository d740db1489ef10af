#pragma once

#include "core/explain/links.h"
#include "core/solve/solve.h"
#include "core/solve/values.h"

// Turns and stages: attempts that each do a part of the work.
namespace pal {

struct Part {
    std::shared_ptr<const Problem> problem; ///< In a chain, that of its stage.
    std::vector<std::string> earlier;       ///< The programs of the turns before it that left their mark.
    // In a chain:
    std::shared_ptr<const Problem> chain;
    Values values;     ///< From the stages before it.
    QStringList basis; ///< Equal for stages that would do the same with the same values.
};

/// Null outside a chain.
const Stage* stageOf(const Attempt& attempt);

/// What runs the attempt's program again, traced. `environment` is for one that is no part.
Job jobOf(const Attempt& attempt, const Environment& environment);

/// The question's numbers in its program. One that does only some of the work leaves none out by not using it.
QList<Link> linksOf(const Attempt& attempt, const QString& question);

/// None for a program that does only some of the work, since hints hold it against the whole question.
QList<Hint> hintsAbout(const Attempt& attempt, const QString& question);

/// A turn that ran cleanly and leaves the answer to a later one. It has neither an answer nor an error.
bool isObserved(const Execution& execution);

/// Such as "Turn 2" or "clean, try 2". Empty for an attempt that does all of the work.
QString partTitle(const Attempt& attempt, int samples = 1);
/// The same, or else its place among the replies.
QString replyTitle(const Attempt& attempt);
/// The outcome's name, or "observed".
QString outcomeWord(const Execution& execution);

/// One for each sample and each repair. A turn is a repair if the one before it failed.
int countTries(const QList<Attempt>& attempts);
/// What the first sample comes to if nothing is repaired: its answer or its first failure.
const Attempt& firstTry(const Solution& solution);
/// Such as "2 attempts", "3 turns" or "2 stages and 1 repair".
QString describeEffort(const QList<Attempt>& attempts);

} // namespace pal
