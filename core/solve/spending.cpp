#include "core/solve/spending.h"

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

QString describeSize(const PromptSize& size) {
    const QString tokens = size.context ? QObject::tr("%L1 of %L2 tokens").arg(size.tokens).arg(*size.context)
                                        : QObject::tr("%L1 tokens").arg(size.tokens);
    return size.exact ? tokens : QObject::tr("%1 (an estimate)").arg(tokens);
}

} // namespace pal
