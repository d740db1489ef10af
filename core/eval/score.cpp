#include "core/eval/score.h"

#include <QStringList>

namespace pal {

QStringList verdictNames() {
    return {"right", "wrong", "failed", "unlabelled", "doubtful", "example", "ungraded", "fault", "pending"};
}

QString verdictName(Verdict verdict) {
    static const QStringList names = verdictNames();
    return names.value(static_cast<int>(verdict));
}

Spending& Spending::operator+=(const Spending& more) {
    promptTokens += more.promptTokens;
    replyTokens += more.replyTokens;
    if (more.dollars) {
        dollars = dollars.value_or(0) + *more.dollars;
    }
    paidDollars += more.paidDollars;
    replies += more.replies;
    cachedReplies += more.cachedReplies;
    seconds += more.seconds;
    return *this;
}

} // namespace pal
