#include "core/solve/spending.h"

#include "core/solve/part.h"

#include <QObject>

namespace pal {

QStringList describeSpending(const Attempt& attempt) {
    QStringList facts;
    const Reply& reply = attempt.reply;
    if (reply.usage) {
        facts << QObject::tr("%L1 tokens in, %L2 out").arg(reply.usage->promptTokens).arg(reply.usage->replyTokens);
    }
    if (attempt.modelSeconds >= 0.05) {
        facts << QObject::tr("%1 s").arg(attempt.modelSeconds, 0, 'f', 1);
    }
    if (reply.cached) {
        facts << QObject::tr("cached, so at no cost");
    } else if (reply.usage && reply.usage->dollars) {
        facts << QString("$%1").arg(*reply.usage->dollars, 0, 'f', *reply.usage->dollars < 0.01 ? 5 : 3);
    }
    return facts;
}

QStringList describeSpending(const QList<Attempt>& attempts) {
    Attempt all{.reply = {.cached = !attempts.isEmpty()}};
    for (const Attempt& attempt : attempts) {
        all.modelSeconds += attempt.modelSeconds + attempt.execution.seconds;
        all.reply.cached = all.reply.cached && attempt.reply.cached;
        if (const auto& usage = attempt.reply.usage) {
            Usage& sum = all.reply.usage ? *all.reply.usage : all.reply.usage.emplace();
            sum.promptTokens += usage->promptTokens;
            sum.replyTokens += usage->replyTokens;
            if (usage->dollars && !attempt.reply.cached) {
                sum.dollars = sum.dollars.value_or(0) + *usage->dollars;
            }
        }
    }
    const QStringList facts = describeSpending(all);
    return attempts.size() > 1 ? QStringList{describeEffort(attempts)} + facts : facts;
}

QString describeSize(const PromptSize& size) {
    const QString tokens = size.context ? QObject::tr("%L1 of %L2 tokens").arg(size.tokens).arg(*size.context)
                                        : QObject::tr("%L1 tokens").arg(size.tokens);
    return size.exact ? tokens : QObject::tr("%1 (an estimate)").arg(tokens);
}

} // namespace pal
