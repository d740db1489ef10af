#include "core/teach/agreement.h"

#include "core/answer/same_answer.h"
#include "core/explain/divergence.h"
#include "core/model/reply_text.h"
#include "core/teach/lesson.h"
#include "core/teach/sums.h"

#include <QLocale>
#include <QObject>

namespace pal {
namespace {

bool agree(const Rival& a, const Rival& b) {
    const auto& first = a.deciding.execution.answer;
    const auto& second = b.deciding.execution.answer;
    return first && second ? sameAnswer(*first, *second) : first == second;
}

QString titleOf(const Rival& rival, const QList<Rival>& all) {
    const bool isShared = std::ranges::count(all, rival.method, &Rival::method) > 1;
    return isShared ? QString("%1 (%2)").arg(methodTitle(rival.method), rival.templateName) : methodTitle(rival.method);
}

QString firstParting(const QList<Rival>& rivals) {
    for (const Rival& program : rivals) {
        for (const Rival& prose : rivals) {
            if (!program.deciding.execution.trace || prose.method != Method::ChainOfThought ||
                !prose.deciding.execution.answer || agree(program, prose)) {
                continue;
            }
            // A slip is the cause already, and has been given with its right value.
            if (std::ranges::any_of(checkSums(prose.deciding.reply.text), &Sum::isSlip)) {
                return ' ' + QObject::tr("The chain of thought has a slip of arithmetic.");
            }
            const Divergence found =
                firstDivergence(program.deciding.execution, withoutReasoning(prose.deciding.reply.text),
                                QObject::tr("the chain of thought"));
            if (found.verdict == Divergence::Verdict::Parts) {
                return '\n' + QObject::tr("Where they part: %1").arg(found.message);
            }
        }
    }
    return {};
}

} // namespace

QString describeAgreement(const QList<Rival>& rivals) {
    constexpr qsizetype longestAnswer = 60;
    QStringList camps;
    for (auto rival = rivals.begin(); rival != rivals.end(); ++rival) {
        const auto isAlike = [&](const Rival& other) { return agree(*rival, other); };
        if (std::any_of(rivals.begin(), rival, isAlike)) {
            continue;
        }
        QStringList titles;
        for (const Rival& other : rivals) {
            titles << (isAlike(other) ? QStringList(titleOf(other, rivals)) : QStringList());
        }
        const auto& answer = rival->deciding.execution.answer;
        if (titles.size() == rivals.size()) {
            return answer ? QObject::tr("They agree, which is a good sign but no proof.")
                          : QObject::tr("None of them gave an answer.");
        }
        camps << QObject::tr("%1 from %2")
                     .arg(answer ? answer->simplified().left(longestAnswer) : QObject::tr("no answer"),
                          QLocale(QLocale::English).createSeparatedList(titles));
    }
    return QObject::tr("They differ: %1.").arg(camps.join("; ")) + firstParting(rivals);
}

} // namespace pal
