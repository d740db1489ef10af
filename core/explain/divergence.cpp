#include "core/explain/divergence.h"

#include "core/answer/same_answer.h"
#include "core/explain/reading/evidence.h"
#include "core/explain/reading/milestones.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace pal {
namespace {

using explain::Milestone;
using explain::Route;
using explain::shown;
using Verdict = Divergence::Verdict;

/// Prose rounds to cents.
bool agree(double a, double b) {
    return std::abs(a - b) < (explain::isWhole(a) || explain::isWhole(b) ? 0.001 : 0.0051);
}

bool holds(const std::vector<double>& values, double value) {
    return std::ranges::any_of(values, [&](double own) { return agree(own, value); });
}

const Milestone* reaching(const Route& route, double value) {
    const auto found = std::ranges::find_if(route.milestones, [&](const Milestone& milestone) {
        return agree(milestone.shown.value, value) || holds(milestone.passed, value);
    });
    return found == route.milestones.end() ? nullptr : &*found;
}

/// Whether the other route comes to this value too. Where it does so for another step, from other numbers, that is
/// chance.
bool isShared(const Milestone& milestone, const Route& route, const Route& other) {
    const auto startsAlike = [](const Milestone& a, const Milestone& b) {
        return std::ranges::any_of(a.operands, [&](double value) { return holds(b.operands, value); });
    };
    const Milestone* theirs = reaching(other, milestone.shown.value);
    const Milestone* first = reaching(route, milestone.shown.value);
    return theirs != nullptr &&
           (first == &milestone || startsAlike(milestone, *theirs) || !startsAlike(*first, *theirs));
}

/// The milestones that the other route never comes to. One that leads to a shared value is a detour, and is left out.
std::vector<const Milestone*> strays(const Route& route, const Route& other) {
    std::vector<const Milestone*> found;
    std::vector<double> leadToShared;
    for (auto milestone = route.milestones.rbegin(); milestone != route.milestones.rend(); ++milestone) {
        const double value = milestone->shown.value;
        const bool isLast = milestone == route.milestones.rbegin();
        const bool isRate = !isLast && std::abs(value) < 1 && holds(other.givens, value * 100);
        if (isShared(*milestone, route, other) || holds(leadToShared, value)) {
            std::ranges::copy_if(milestone->operands, std::back_inserter(leadToShared),
                                 [&](double operand) { return !holds(leadToShared, operand); });
        } else if (!isRate && (isLast || !holds(other.givens, value) || reaching(other, value) != nullptr)) {
            found.insert(found.begin(), &*milestone);
        }
    }
    return found;
}

/// The stray step that is most like the missed one: it starts from the same numbers, or its name is in the sentence.
const Milestone* counterpart(const std::vector<const Milestone*>& own, const Milestone& missed) {
    const auto isSound = [&](const Milestone* step) {
        return std::ranges::none_of(own, [&](const Milestone* earlier) {
            return earlier < step && holds(step->operands, earlier->shown.value);
        });
    };
    const auto words = explain::splitWords(missed.shown.text);
    return *std::ranges::max_element(own, {}, [&](const Milestone* step) {
        const auto shared =
            std::ranges::count_if(step->operands, [&](double value) { return holds(missed.operands, value); });
        return std::pair(isSound(step),
                         2 * shared + explain::overlap(explain::stemsOfName(step->name.toStdString()), words));
    });
}

QString whatItDoes(const Milestone& step) {
    const QString value = shown(step.shown.value);
    return step.name.isEmpty() ? QObject::tr("Line %1 comes to %2").arg(step.shown.line).arg(value)
                               : QObject::tr("Line %1 makes `%2` %3").arg(step.shown.line).arg(step.name, value);
}

Divergence compare(const Route& own, const Route& other, const QString& otherName) {
    Divergence result;
    for (const Milestone& milestone : other.milestones) {
        const Milestone* same = reaching(own, milestone.shown.value);
        result.steps.append(milestone.shown);
        result.steps.last().reachedOn = same == nullptr ? 0 : same->shown.line;
    }
    if (own.milestones.empty() || other.milestones.empty()) {
        result.message = own.milestones.empty() ? QObject::tr("The program's trace holds no numbers to line up.")
                                                : QObject::tr("No calculation was found in %1.").arg(otherName);
        return result;
    }
    if (own.answer && other.answer && agree(*own.answer, *other.answer)) {
        result.verdict = Verdict::Agrees;
        result.message = QObject::tr("The program and %1 both come to %2.").arg(otherName, shown(*own.answer));
        return result;
    }
    const auto missed = strays(other, own);
    const auto astray = strays(own, other);
    const Milestone* step = astray.empty()   ? &own.milestones.back()
                            : missed.empty() ? astray.front()
                                             : counterpart(astray, *missed.front());
    result.verdict = Verdict::Parts;
    result.line = step->shown.line;
    result.step = step->step;
    if (missed.empty()) {
        const Milestone& last = other.milestones.back();
        result.message = QObject::tr("%1, but %2 ends at %3, which the program has on line %4.")
                             .arg(whatItDoes(*step), otherName, shown(last.shown.value),
                                  QString::number(result.steps.last().reachedOn));
        return result;
    }
    result.parting = missed.front() - other.milestones.data();
    const Divergence::Step& theirs = missed.front()->shown;
    result.message = (astray.empty() ? QObject::tr("%1 and stops there, while %2 goes on to %3: “%4”")
                                     : QObject::tr("%1, where %2 has %3: “%4”"))
                         .arg(whatItDoes(*step), otherName, shown(theirs.value), theirs.text);
    return result;
}

} // namespace

Divergence firstDivergence(const Execution& execution, const QString& worked, const QString& name) {
    return compare(explain::routeOf(execution), explain::routeOf(worked), name);
}

Divergence firstDivergence(const Execution& execution, const Execution& other) {
    Divergence result = compare(explain::routeOf(execution), explain::routeOf(other), QObject::tr("the other program"));
    if (result.verdict != Verdict::Agrees && execution.answer && other.answer &&
        sameAnswer(*execution.answer, *other.answer)) {
        return {Verdict::Agrees, QObject::tr("Both programs give the same answer."), result.steps};
    }
    return result;
}

} // namespace pal
