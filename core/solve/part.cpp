#include "core/solve/part.h"

#include "core/explain/hints.h"

#include <QHash>
#include <QObject>
#include <QSet>

#include <algorithm>

namespace pal {
namespace {

int countRepairs(const QList<Attempt>& attempts) {
    int repairs = 0;
    QHash<int, bool> lastFailed; // By sample.
    for (const Attempt& attempt : attempts) {
        const bool afterFailure =
            std::exchange(lastFailed[attempt.request.sample], attempt.execution.error.has_value());
        repairs += attempt.number > 1 && (attempt.round == 0 || afterFailure) ? 1 : 0;
    }
    return repairs;
}

bool doesAllTheWork(const Attempt& attempt) {
    const Stage* stage = stageOf(attempt);
    return (attempt.round == 0 || (attempt.execution.answer && attempt.part->earlier.empty())) &&
           (stage == nullptr || (stage->takes.isEmpty() && stage->name == attempt.part->chain->chain->result));
}

QString counted(qsizetype count, const QString& one, const QString& several) {
    return count == 1 ? one : several.arg(count);
}

} // namespace

const Stage* stageOf(const Attempt& attempt) {
    return attempt.part && attempt.part->chain ? attempt.part->chain->chain->find(attempt.stage) : nullptr;
}

Job jobOf(const Attempt& attempt, const Environment& environment) {
    const Problem* own = attempt.part ? attempt.part->problem.get() : nullptr;
    Job job{attempt.program.toStdString(), own != nullptr ? own->environment : environment, true};
    if (own != nullptr && own->method == Method::React) {
        job.earlier = attempt.part->earlier;
        job.turns = own->maxTurns;
    }
    return job;
}

QList<Link> linksOf(const Attempt& attempt, const QString& question) {
    QList<Link> links = findLinks(question, attempt.program, attempt.execution);
    for (Link& link : links) {
        link.minor = link.minor || !doesAllTheWork(attempt);
    }
    return links;
}

QList<Hint> hintsAbout(const Attempt& attempt, const QString& question) {
    return doesAllTheWork(attempt) ? findHints(question, attempt.program, attempt.execution) : QList<Hint>();
}

bool isObserved(const Execution& execution) {
    return execution.outcome == Outcome::NoAnswer && !execution.error;
}

QString partTitle(const Attempt& attempt, int samples) {
    if (attempt.stage.isEmpty() && attempt.round == 0) {
        return {};
    }
    QStringList words;
    if (samples > 1) {
        words << QObject::tr("sample %1").arg(attempt.request.sample + 1);
    }
    if (attempt.round > 0) {
        words << QObject::tr("turn %1").arg(attempt.round);
    } else if (attempt.number > 1) {
        words << QObject::tr("try %1").arg(attempt.number);
    }
    const QString title = (attempt.stage.isEmpty() ? words : QStringList(attempt.stage) + words).join(", ");
    return attempt.stage.isEmpty() ? title.front().toUpper() + title.sliced(1) : title;
}

QString replyTitle(const Attempt& attempt) {
    const QString title = partTitle(attempt, attempt.request.sample + 1);
    return title.isEmpty() ? QObject::tr("Reply %1").arg(attempt.request.turn + 1) : title;
}

QString outcomeWord(const Execution& execution) {
    return isObserved(execution) ? "observed" : outcomeName(execution.outcome);
}

int countTries(const QList<Attempt>& attempts) {
    QSet<int> samples;
    for (const Attempt& attempt : attempts) {
        samples.insert(attempt.request.sample);
    }
    return static_cast<int>(samples.size()) + countRepairs(attempts);
}

const Attempt& firstTry(const Solution& solution) {
    const auto found = std::ranges::find_if(solution.attempts, [&](const Attempt& attempt) {
        const Execution& execution = attempt.execution;
        return attempt.request.sample == 0 &&
               (execution.error || (execution.answer && attempt.stage == solution.deciding().stage));
    });
    return found == solution.attempts.end() ? solution.attempts.first() : *found;
}

QString describeEffort(const QList<Attempt>& attempts) {
    const Attempt first = attempts.value(0);
    if (first.stage.isEmpty()) {
        return first.round > 0 ? counted(attempts.size(), QObject::tr("1 turn"), QObject::tr("%1 turns"))
                               : counted(attempts.size(), QObject::tr("1 attempt"), QObject::tr("%1 attempts"));
    }
    QSet<QString> names;
    for (const Attempt& attempt : attempts) {
        names.insert(attempt.stage);
    }
    const int repairs = countRepairs(attempts);
    return counted(names.size(), QObject::tr("1 stage"), QObject::tr("%1 stages")) +
           (repairs == 0 ? QString() : counted(repairs, QObject::tr(" and 1 repair"), QObject::tr(" and %1 repairs")));
}

} // namespace pal
