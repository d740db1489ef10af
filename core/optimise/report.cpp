#include "core/optimise/report.h"

#include "core/eval/wording.h"

#include <QJsonArray>

#include <algorithm>

namespace pal {

QString billText(const Bill& paid, const Bill& budget) {
    QStringList parts{QObject::tr("%1 of %2 model calls").arg(countText(paid.calls), countText(budget.calls))};
    if (paid.dollars) {
        parts << (budget.dollars ? QObject::tr("%1 of %2").arg(dollarsText(*paid.dollars), dollarsText(*budget.dollars))
                                 : dollarsText(*paid.dollars));
    }
    return parts.join(", ");
}

QString scoreText(const Standing& standing) {
    return QObject::tr("%1 of %2").arg(countText(standing.right), countText(standing.rows));
}

QString headlineOf(const Optimised& result) {
    if (!result.test) {
        return QObject::tr("Nothing beat the original, so there is no new template.");
    }
    const Comparison& test = *result.test;
    if (test.paired() == 0) {
        return QObject::tr("The new template did better on the validation rows, but could not be tested.");
    }
    return test.fixed.size() <= test.broken.size()
               ? QObject::tr("The new template did no better on the test rows. Keep the original.")
           : test.isLikelyChance()
               ? QObject::tr("The new template did better on the test rows, but that could be chance.")
               : QObject::tr("The new template is better, and that is unlikely to be chance.");
}

QStringList findingsOf(const Optimised& result) {
    const Pick& pick = result.pick;
    QStringList findings;
    if (const auto& test = result.test; test && test->paired() > 0) {
        findings << QObject::tr("On %1 test rows that the search never saw, the original got %2 right (run %3) and the "
                                "new template %4 (run %5). %6. %7")
                        .arg(countText(test->paired()), countText(test->bothRight + test->broken.size()),
                             QString::number(test->before.id), countText(test->bothRight + test->fixed.size()),
                             QString::number(test->after.id),
                             QObject::tr("It fixed %1 and broke %2")
                                 .arg(countText(test->fixed.size()), countText(test->broken.size())),
                             test->reasoning);
    }
    findings << QObject::tr("Training rows asked: %1. Examples found: %2. Candidates tried: %3. Paid for: %4.")
                    .arg(countText(pick.trainingRows), countText(pick.examplesFound),
                         countText(std::max<qsizetype>(0, pick.standings.size() - 1)),
                         billText(result.paid, result.budget));
    const auto wasDropped = [&](const Standing& standing) { return standing.rows < pick.standings.first().rows; };
    if (std::ranges::any_of(pick.standings, wasDropped)) {
        findings << QObject::tr("A candidate with fewer validation rows than the original was dropped along the way.");
    }
    return findings + pick.notes + (result.test ? result.test->notes : QStringList());
}

QJsonObject toJson(const Bill& bill) {
    return {{"calls", bill.calls}, {"dollars", bill.dollars ? *bill.dollars : QJsonValue()}};
}

QJsonObject toJson(const Pick& pick) {
    QJsonArray candidates;
    for (const auto& [title, rows, right] : pick.standings) {
        candidates << QJsonObject{{"title", title}, {"rows", rows}, {"correct", right}};
    }
    return {{"text", pick.text.isEmpty() ? QJsonValue() : pick.text},
            {"candidates", candidates},
            {"chosen", pick.winner},
            {"training_rows", pick.trainingRows},
            {"examples_found", pick.examplesFound},
            {"test_rows", pick.testRows},
            {"notes", QJsonArray::fromStringList(pick.notes)}};
}

Pick pickFromJson(const QJsonObject& json) {
    Pick pick{.text = json["text"].toString(),
              .winner = json["chosen"].toInt(),
              .trainingRows = json["training_rows"].toInt(),
              .examplesFound = json["examples_found"].toInt(),
              .testRows = json["test_rows"].toInt(),
              .notes = json["notes"].toVariant().toStringList()};
    for (const QJsonArray candidates = json["candidates"].toArray(); const QJsonValue candidate : candidates) {
        pick.standings.append({candidate["title"].toString(), candidate["rows"].toInt(), candidate["correct"].toInt()});
    }
    return pick;
}

} // namespace pal
