#include "core/explain/kinds/kinds.h"

#include <map>

namespace pal::explain {
namespace {

/// The program holds a number that goes between the two, or goes by way of others.
bool convertsBetween(const Unit& a, const Unit& b, const Evidence& evidence) {
    const Unit& larger = a.size > b.size ? a : b;
    const Unit& smaller = a.size > b.size ? b : a;
    const auto isBridge = [&](const Quantity& quantity) {
        return quantity.unit != nullptr && quantity.per != nullptr && quantity.unit->dimension == a.dimension &&
               quantity.per->dimension == a.dimension;
    };
    return evidence.anyLive([&](const Term& term) {
        const Tie* tie = term.op == Op::Number ? evidence.tieOf(term) : nullptr;
        if (tie != nullptr && (isBridge(*tie->quantity) || (!tie->isDirect() && tie->quantity->unit != nullptr))) {
            return true;
        }
        return term.op == Op::Number && (converts(larger, *term.value) || converts(smaller, *term.value)) &&
               (tie == nullptr || (*term.value > 7 && (term.users.empty() || term.users[0]->op != Op::Variable ||
                                                       hasAny(term.users[0]->stems, "per in"))));
    });
}

/// The unit that a name ends in or starts with, unless it is a rate.
const Unit* unitOfName(const Term& term) {
    if (term.op != Op::Variable) {
        return nullptr;
    }
    for (const std::string& stem : term.stems) {
        if (among(stem, "per first last next")) {
            break;
        }
        if (const Unit* unit = among(stem, "second min") && &stem != &term.stems.front() ? nullptr : unitNamed(stem)) {
            return unit;
        }
    }
    return nullptr;
}

QString plural(const Unit& unit) {
    const QString name = QString::fromUtf8(unit.name.data(), std::ssize(unit.name));
    return name == "foot" ? "feet" : name == "inch" ? "inches" : name + 's';
}

} // namespace

Findings unitSlip(const Evidence& evidence) {
    const Question& question = evidence.question;
    // Python's dates convert by themselves.
    if (evidence.anyLive([](const Term& term) { return term.calls("timedelta relativedelta"); })) {
        return {};
    }
    Findings found;
    std::vector<std::pair<const Unit*, const Quantity*>> used;
    for (const Quantity& quantity : question.quantities()) {
        for (const Unit* unit : {quantity.unit, quantity.per}) {
            if (unit != nullptr && evidence.reachesAnswer(quantity) &&
                std::ranges::count(used, unit, &std::pair<const Unit*, const Quantity*>::first) == 0) {
                used.emplace_back(unit, &quantity);
            }
        }
    }
    const Unit* asked = question.askedUnit();
    for (const auto& [unit, quantity] : used) {
        const auto differs = [&](const Unit* other) {
            return other != nullptr && other->dimension == unit->dimension && other != unit &&
                   !convertsBetween(*unit, *other, evidence);
        };
        const auto other = std::ranges::find_if(used, differs, &std::pair<const Unit*, const Quantity*>::first);
        // Where one is given as "for every 10 minutes", it may cancel by itself.
        const auto isPeriod = [&](const Quantity& period) {
            return period.unit != nullptr && question.word(period.first - 1).is("every per each");
        };
        if (other != used.end() && std::ranges::none_of(question.quantities(), isPeriod)) {
            found.push_back({unit->dimension == Dimension::Calendar ? Strength::Faint : Strength::Strong,
                             evidence.answerLine(),
                             QObject::tr("%1 is in %2 and %3 in %4, but the program converts neither.")
                                 .arg(evidence.quote(*quantity), plural(*unit), evidence.quote(*other->second),
                                      plural(*other->first))});
            break;
        }
        if (differs(asked)) {
            found.push_back({Strength::Strong, evidence.answerLine(),
                             QObject::tr("The question asks for %1, but %2 is in %3 and is never converted.")
                                 .arg(plural(*asked), evidence.quote(*quantity), plural(*unit))});
            break;
        }
    }
    for (const Term& term : evidence.flow.terms) {
        if (term.live && term.isSum()) {
            const Unit* left = unitOfName(*term.inputs[0]);
            const Unit* right = unitOfName(*term.inputs[1]);
            if (left != nullptr && right != nullptr && left != right && left->dimension == right->dimension &&
                left->dimension != Dimension::Calendar) {
                found.push_back(
                    {Strength::Fair, term.line(),
                     QObject::tr("%1 mixes %2 with %3.").arg(evidence.code(term), plural(*left), plural(*right))});
            }
        }
    }
    return found;
}

} // namespace pal::explain
