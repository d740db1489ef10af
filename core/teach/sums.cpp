#include "core/teach/sums.h"

#include "core/answer/number.h"
#include "core/teach/sums/equation.h"

#include <QObject>

#include <algorithm>

namespace pal {
namespace {

constexpr qsizetype maxLength = 200'000;

QList<Sum> sumsAmong(const sums::Tokens& lexed) {
    const sums::Tokens tokens = sums::withSignsForWords(lexed);
    const std::vector<sums::Side> sides = sums::readSides(tokens);
    QList<Sum> found;
    for (std::size_t at = 1; at < sides.size(); ++at) {
        const sums::Side& left = sides[at - 1];
        if (left.after().kind == sums::Token::Kind::Equals && sides[at].first() == left.end + 1) {
            if (const auto sum = sums::checkEquation(left, sides[at])) {
                found << *sum;
            }
        }
    }
    return found;
}

bool stateTheSame(const Sum& a, const Sum& b) {
    const auto first = answer::parseNumber(a.stated);
    const auto second = answer::parseNumber(b.stated);
    return first && second && answer::isNear(first->value, second->value);
}

/// A calculator note inside a calculation repeats it, and may show that something right was meant.
QList<Sum> merged(const QList<Sum>& inProse, const QList<Sum>& inNotes) {
    QList<Sum> all;
    auto note = inNotes.begin();
    for (Sum sum : inProse) {
        for (; note != inNotes.end() && note->start < sum.start + sum.length; ++note) {
            if (note->start < sum.start) {
                all << *note;
            } else if (sum.isSlip && !note->isSlip && stateTheSame(sum, *note)) {
                sum = {sum.start, sum.length, note->expression, note->stated, note->right, note->isSlip};
            }
        }
        all << sum;
    }
    std::copy(note, inNotes.end(), std::back_inserter(all));
    return all;
}

} // namespace

QList<Sum> checkSums(const QString& prose) {
    const qsizetype length = prose.size() <= maxLength
                                 ? prose.size()
                                 : std::max(prose.lastIndexOf('\n', maxLength), prose.lastIndexOf(". ", maxLength)) + 1;
    const sums::Lexed lexed = sums::lex(QStringView(prose).first(length));
    return merged(sumsAmong(lexed.prose), sumsAmong(lexed.notes));
}

QString describeSums(const QList<Sum>& sums) {
    const auto first = std::ranges::find_if(sums, &Sum::isSlip);
    if (sums.isEmpty()) {
        return QObject::tr("No calculation was found to check.");
    }
    if (first == sums.end()) {
        const QString right = sums.size() == 1   ? QObject::tr("The one calculation found is right")
                              : sums.size() == 2 ? QObject::tr("Both calculations found are right")
                                                 : QObject::tr("All %1 calculations found are right").arg(sums.size());
        return QObject::tr("%1, so if the answer is wrong, the error is in the reasoning.").arg(right);
    }
    const auto slips = std::ranges::count_if(sums, &Sum::isSlip);
    const QString slip =
        QObject::tr("An error of arithmetic: %1 is %2, not %3.").arg(first->expression, first->right, first->stated);
    if (slips > 1) {
        return QObject::tr("%1 It is the first of %2 slips in %3 calculations.")
            .arg(slip, QString::number(slips), QString::number(sums.size()));
    }
    return sums.size() == 1
               ? slip
               : QObject::tr("%1 It is the only slip in %2 calculations.").arg(slip, QString::number(sums.size()));
}

} // namespace pal
