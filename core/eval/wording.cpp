#include "core/eval/wording.h"

#include "core/explain/hints.h"

#include <QLocale>

#include <cmath>

namespace pal {
namespace {

const QHash<QString, QString>& causeTitles() {
    static const QHash<QString, QString> titles{
        {"syntax_error", QObject::tr("Syntax error")},
        {"runtime_error", QObject::tr("Runtime error")},
        {"timeout", QObject::tr("Out of time")},
        {"memory", QObject::tr("Past a limit on memory or size")},
        {"denied", QObject::tr("Denied by the sandbox")},
        {"crashed", QObject::tr("Crashed")},
        {"crashed:SandboxError", QObject::tr("The sandbox could not run")},
        {"no_program", QObject::tr("No program in the reply")},
        {"no_answer", QObject::tr("No answer given")},
        {"invalid_answer", QObject::tr("Answer of the wrong type")},
        {"truncated", QObject::tr("Reply cut at the token limit")},
        {"model_error", QObject::tr("No reply from the model")},
        {"check:refused", QObject::tr("Refused by your check")},
        {"check:broken", QObject::tr("Your check raised an error")},
        {"wrong:sign", QObject::tr("Wrong sign")},
        {"wrong:off_by_one", QObject::tr("Off by one")},
        {"wrong:power_of_ten", QObject::tr("Off by a power of ten")},
        {"wrong:rounding", QObject::tr("Rounded differently")},
        {"wrong:whole_factor", QObject::tr("Off by a whole factor")},
        {"wrong:negative", QObject::tr("Negative, where the label is not")},
        {"wrong:not_whole", QObject::tr("A fraction, where the label is whole")},
        {"wrong:too_high", QObject::tr("Too high")},
        {"wrong:too_low", QObject::tr("Too low")},
        {"wrong:unit", QObject::tr("Right number, wrong unit")},
        {"wrong:not_a_number", QObject::tr("Not a number")},
        {"wrong:off_by_a_day", QObject::tr("Off by a day")},
        {"wrong:day_and_month", QObject::tr("Day and month swapped")},
        {"wrong:year", QObject::tr("Wrong year")},
        {"wrong:date", QObject::tr("Another date")},
        {"wrong:not_a_date", QObject::tr("Not a date")},
        {"wrong:other", QObject::tr("Another answer")}};
    return titles;
}

QString leftOut(const Score& score) {
    QStringList parts;
    for (const auto& [verdict, rows] : score.verdicts.asKeyValueRange()) {
        if (!isScored(verdict)) {
            parts << countText(rows) + ' ' + verdictTitle(verdict).toLower();
        }
    }
    return parts.join(", ");
}

QString costText(const Spending& spent) {
    const QString whole = dollarsText(*spent.dollars);
    return spent.cachedReplies == 0 ? whole
                                    : QObject::tr("%1 (%2 with no cache)").arg(dollarsText(spent.paidDollars), whole);
}

} // namespace

QString verdictTitle(Verdict verdict) {
    static const QStringList titles{
        QObject::tr("Right"),      QObject::tr("Wrong"),          QObject::tr("Failed"),
        QObject::tr("Unlabelled"), QObject::tr("Doubtful label"), QObject::tr("Example"),
        QObject::tr("Not graded"), QObject::tr("Server fault"),   QObject::tr("Not run yet")};
    return titles.value(static_cast<int>(verdict));
}

QString causeTitle(const QString& cause) {
    return causeTitles().value(cause, cause.mid(cause.indexOf(':') + 1));
}

QString hintGroupTitle(const QString& kind) {
    return kind == noHint ? QObject::tr("No hint") : hintTitle(kind);
}

QString stateName(RunState state) {
    static const QStringList names{"running", "paused", "cancelled", "halted", "interrupted", "finished"};
    return names.value(static_cast<int>(state));
}

QString versionTitle(const Run& run) {
    return QString("%1 v%2").arg(run.settings.templateName, QString::number(run.templateVersion));
}

QString runTitle(const Run& run) {
    QStringList parts{versionTitle(run), run.modelName, run.datasetName};
    if (const Shard& shard = run.settings.shard; shard.count > 1) {
        parts << QObject::tr("shard %1/%2").arg(shard.index).arg(shard.count);
    }
    if (run.rerunOf != 0) {
        parts << QObject::tr("failures of run %1").arg(run.rerunOf);
    }
    const QString name = run.name.isEmpty() ? QString() : " “" + run.name + "”";
    return QObject::tr("Run %1%2: %3").arg(QString::number(run.id), name, parts.join(", "));
}

QString percentText(double fraction) {
    // Rounding must not make all or none of what is not.
    constexpr double finest = 0.1;
    const bool isBetween = fraction > 0 && fraction < 1;
    return QString::number(isBetween ? std::clamp(100 * fraction, finest, 100 - finest) : 100 * fraction, 'f', 1) + '%';
}

QString accuracyText(const std::optional<Proportion>& accuracy) {
    return accuracy ? QObject::tr("%1 (%2 to %3)")
                          .arg(percentText(accuracy->value), percentText(accuracy->low), percentText(accuracy->high))
                    : "–";
}

QString dollarsText(double dollars) {
    constexpr double least = 0.0001;
    if (dollars > 0 && dollars < least) {
        return QObject::tr("under $0.0001");
    }
    return '$' + QLocale(QLocale::English).toString(dollars, 'f', dollars > 0 && dollars < 0.1 ? 4 : 2);
}

QString durationText(double seconds) {
    const qint64 whole = std::llround(seconds);
    if (whole < 60) {
        return QObject::tr("%1 s").arg(seconds, 0, 'f', seconds < 10 ? 1 : 0);
    }
    return whole < 3600 ? QObject::tr("%1 min %2 s").arg(whole / 60).arg(whole % 60)
                        : QObject::tr("%1 h %2 min").arg(whole / 3600).arg(whole % 3600 / 60);
}

QString countText(qint64 count) {
    return QLocale(QLocale::English).toString(count);
}

QList<Fact> factsOf(const Run& run) {
    const Score& score = run.score;
    const Spending& spent = score.spending;
    QList<Fact> facts;
    if (score.scored() > 0) {
        facts.append({QObject::tr("Accuracy"), accuracyText(score.accuracy())});
        facts.append({QObject::tr("At the first attempt"), accuracyText(score.firstAccuracy())});
        facts.append({QObject::tr("Right"),
                      QObject::tr("%1 of %2").arg(countText(score.count(Verdict::Right)), countText(score.scored()))});
    }
    if (score.scored() < score.total) {
        facts.append({QObject::tr("Not scored"), leftOut(score)});
    }
    if (spent.promptTokens + spent.replyTokens > 0) {
        facts.append({QObject::tr("Tokens"),
                      QObject::tr("%1 in, %2 out").arg(countText(spent.promptTokens), countText(spent.replyTokens))});
    }
    if (spent.cachedReplies > 0) {
        facts.append({QObject::tr("From the cache"),
                      QObject::tr("%1 of %2 replies").arg(countText(spent.cachedReplies), countText(spent.replies))});
    }
    if (spent.dollars) {
        facts.append({QObject::tr("Cost"), costText(spent)});
    }
    for (const auto& [name, bytes, sha256] : run.files) {
        facts.append(
            {QObject::tr("File"), QObject::tr("%1 (%2 bytes, %3)").arg(name, countText(bytes), sha256.left(8))});
    }
    facts.append({QObject::tr("Time"), durationText(run.seconds)});
    return facts;
}

QString estimateText(const Estimate& estimate) {
    QString text = QObject::tr("%1 rows: about %2 requests, %3 tokens in and %4 out")
                       .arg(countText(estimate.rows), countText(estimate.requests), countText(estimate.promptTokens),
                            countText(estimate.replyTokens));
    if (estimate.seconds) {
        text += ", " + durationText(*estimate.seconds);
    }
    return text + (estimate.dollars
                       ? QObject::tr(", %1 (at worst %2).")
                             .arg(dollarsText(*estimate.dollars), dollarsText(estimate.mostDollars.value_or(0)))
                       : QObject::tr("; the model has no price."));
}

} // namespace pal
