#include "core/eval/comparison.h"

#include "core/eval/run_file.h"
#include "core/eval/run_table.h"
#include "core/eval/wording.h"

#include <algorithm>

namespace pal {
namespace {

struct Graded {
    qint64 key = 0;
    int number = 0;
    Verdict verdict = Verdict::Pending;

    auto operator<=>(const Graded&) const = default;
};

/// Sorted by question. Over the same data set a row's number names its question, even one that stands there twice.
QList<Graded> gradedRows(Transaction& sql, RunId run, bool byNumber) {
    QList<Graded> rows;
    sql.forEach("SELECT key, number, verdict FROM results WHERE run = ?", {run}, [&](const Record& record) {
        rows.append(
            {record[byNumber ? 1 : 0].toLongLong(), record[1].toInt(), static_cast<Verdict>(record[2].toInt())});
        return true;
    });
    std::ranges::sort(rows);
    return rows;
}

void pairRows(Comparison& comparison, const QList<Graded>& before, const QList<Graded>& after) {
    for (auto old = before.begin(), now = after.begin(); old != before.end() && now != after.end();) {
        if (old->key != now->key) {
            ++(old->key < now->key ? old : now);
            continue;
        }
        const bool wasRight = old->verdict == Verdict::Right;
        const bool isRight = now->verdict == Verdict::Right;
        if (isScored(old->verdict) && isScored(now->verdict)) {
            if (wasRight == isRight) {
                ++(isRight ? comparison.bothRight : comparison.bothWrong);
            } else {
                (isRight ? comparison.fixed : comparison.broken).append({old->number, now->number});
            }
        }
        ++old;
        ++now;
    }
    std::ranges::sort(comparison.fixed, {}, &RowPair::after);
    std::ranges::sort(comparison.broken, {}, &RowPair::after);
}

QString chanceInWords(double chance) {
    constexpr double smallest = 0.001;
    return chance < smallest ? QObject::tr("less than 0.1% of the time")
                             : QObject::tr("%1 of the time").arg(percentText(chance));
}

void conclude(Comparison& comparison) {
    const auto fixed = static_cast<int>(comparison.fixed.size());
    const auto broken = static_cast<int>(comparison.broken.size());
    comparison.chance = chanceOfSplit(fixed, broken);
    const QString paired = QObject::tr("Of %1 questions scored in both runs, ").arg(countText(comparison.paired()));
    QString words;
    if (comparison.paired() == 0) {
        words = QObject::tr("nothing to compare");
        comparison.reasoning = QObject::tr("No question was scored in both runs.");
    } else if (fixed + broken == 0) {
        words = QObject::tr("no difference");
        comparison.reasoning = paired + QObject::tr("none changed.");
    } else if (comparison.before.rerunOf != 0 || comparison.after.rerunOf != 0) {
        words = QObject::tr("only failures were rerun");
        comparison.reasoning = QObject::tr("Some failures come right by luck, and the rows that were right had no "
                                           "chance to break. Run every row to learn whether a change helps.");
    } else {
        words = comparison.isLikelyChance() ? QObject::tr("could be chance")
                : fixed > broken            ? QObject::tr("better, and unlikely to be chance")
                                            : QObject::tr("worse, and unlikely to be chance");
        comparison.reasoning =
            paired + QObject::tr("%1 changed. Equally good runs would split those at least as unevenly %2.")
                         .arg(countText(fixed + broken), chanceInWords(comparison.chance));
    }
    comparison.conclusion = QString("+%1, -%2: %3").arg(QString::number(fixed), QString::number(broken), words);
}

QStringList notesOn(const Comparison& comparison) {
    const Run& before = comparison.before;
    const Run& after = comparison.after;
    QStringList notes;
    if (before.modelName != after.modelName) {
        notes << QObject::tr("The model changed from %1 to %2.").arg(before.modelName, after.modelName);
    }
    if (readsWholeFile(after.settings.model) && after.settings.model == before.settings.model &&
        !comparison.templateDiff.isEmpty()) {
        notes << QObject::tr("The model is a recording, which gives the same replies whatever it is sent.");
    }
    const auto sendsHints = [](const Run& run) {
        return parseTemplate(run.settings.templateText).value_or(Template()).repairHints;
    };
    if (sendsHints(before) != sendsHints(after) && before.score.rightAtFirst != after.score.rightAtFirst) {
        notes << QObject::tr("The runs differ at the first attempt already, before any hint was sent.");
    }
    if (before.settings.check != after.settings.check) {
        notes << QObject::tr("The runs were graded in different ways.");
    }
    if (before.dataset != after.dataset) {
        notes << QObject::tr("The runs' rows differ, so they are paired by question, and each keeps its own label.");
    }
    for (const Run* run : {&before, &after}) {
        if (const int unpaired = run->score.total - comparison.paired(); unpaired > 0) {
            notes << QObject::tr("Rows of run %1 that are not scored in both, and so left out: %2.")
                         .arg(QString::number(run->id), countText(unpaired));
        }
    }
    return notes;
}

} // namespace

QCoro::Task<Result<Comparison>> compareRuns(const RunStore& store, RunId before, RunId after) {
    return store.file().reader.read([before, after, locks = store.file().locks](Transaction& sql) {
        Comparison comparison{readRun(sql, locks, before), readRun(sql, locks, after)};
        const bool sameRows = comparison.before.dataset == comparison.after.dataset;
        pairRows(comparison, gradedRows(sql, before, sameRows), gradedRows(sql, after, sameRows));
        const QString& old = comparison.before.settings.templateText;
        if (const QString& now = comparison.after.settings.templateText; now != old) {
            comparison.templateDiff = diffLines(old, now);
        }
        conclude(comparison);
        comparison.notes = notesOn(comparison);
        return comparison;
    });
}

} // namespace pal
