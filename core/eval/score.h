#pragma once

#include "core/eval/statistics.h"
#include "core/protocol/job.h"

#include <QList>
#include <QMap>
#include <QString>

namespace pal {

/// How a row counts. The first three make up the accuracy. Stored by number, so only ever added to.
enum class Verdict : std::uint8_t {
    Right,
    Wrong,      ///< It has an answer, and that is wrong.
    Failed,     ///< It has no answer, through the reply's or the program's fault.
    Unlabelled, ///< There is nothing to grade it by.
    Doubtful,   ///< Its label is marked doubtful.
    Example,    ///< It stands among the template's examples.
    Ungraded,   ///< The user's check failed on it.
    Fault,      ///< The server or the sandbox failed. It is asked again when the run is resumed.
    Pending,
};

/// As spelled in JSON and on the command line, in the order of Verdict: "right", "wrong", ...
QStringList verdictNames();
QString verdictName(Verdict verdict);

constexpr bool isScored(Verdict verdict) {
    return verdict <= Verdict::Failed;
}

/// What the model's replies took.
struct Spending {
    qint64 promptTokens = 0;
    qint64 replyTokens = 0;
    std::optional<double> dollars; ///< Of every reply, cached or not. Nothing without a price.
    double paidDollars = 0;        ///< Of those that did not come from the cache.
    int replies = 0;
    int cachedReplies = 0;
    double seconds = 0; ///< The model's and the programs', added up over requests that may have overlapped.

    Spending& operator+=(const Spending& more);
};

/// Rows that went wrong in the same way.
struct CauseGroup {
    QString cause; ///< Such as "runtime_error:NameError" or "wrong:sign". See causeTitle().
    int rows = 0;
};

/// Wrong rows whose programs have the same kind of first hint.
struct HintGroup {
    QString kind; ///< A hint's, or `noHint`. See hintGroupTitle().
    int rows = 0;
};
constexpr const char* noHint = "none";

struct Score {
    int total = 0;
    QMap<Verdict, int> verdicts;
    QMap<Outcome, int> outcomes; ///< A pending row counts as cancelled.
    QMap<Outcome, int> failures; ///< The outcomes of the rows that count as failed.
    QList<CauseGroup> causes;    ///< Of rows that are wrong, ungraded or without an answer; the largest first.
    QList<HintGroup> hints;      ///< The largest first, and the rows with no hint last.
    int rightAtFirst = 0;        ///< Scored rows whose very first attempt was right.
    Spending spending;

    [[nodiscard]] int count(Verdict verdict) const { return verdicts.value(verdict); }
    [[nodiscard]] int scored() const { return count(Verdict::Right) + count(Verdict::Wrong) + count(Verdict::Failed); }
    [[nodiscard]] int done() const { return total - count(Verdict::Pending); }
    /// Whether grouping by hint tells anything. It does not where no program ran.
    [[nodiscard]] bool hasHints() const { return !hints.isEmpty() && hints.first().kind != noHint; }
    /// What resuming would ask.
    [[nodiscard]] int left() const { return count(Verdict::Pending) + count(Verdict::Fault); }

    /// Nothing while no row is scored.
    [[nodiscard]] std::optional<Proportion> accuracy() const { return proportionOf(count(Verdict::Right), scored()); }
    [[nodiscard]] std::optional<Proportion> firstAccuracy() const { return proportionOf(rightAtFirst, scored()); }
};

} // namespace pal
