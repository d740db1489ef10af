#include "core/explain/kinds/kinds.h"

#include <cmath>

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
        // "Every day but Sunday" makes a week of 6 days.
        if (term.op == Op::Number && tie == nullptr && larger.name == "week" && *term.value > 1 && *term.value < 7) {
            return true;
        }
        return term.op == Op::Number && (converts(larger, *term.value) || converts(smaller, *term.value)) &&
               (tie == nullptr || (*term.value > 7 && (term.users.empty() || term.users[0]->op != Op::Variable ||
                                                       hasAny(term.users[0]->stems, "per in"))));
    });
}

/// The one unit that a name holds, unless it is that of a rate.
const Unit* unitOfName(const Term& term) {
    const Unit* found = nullptr;
    for (const std::string& stem : term.stems) {
        if (among(stem, "per first last next")) {
            break;
        }
        const bool isOrdinary = among(stem, "second min") && term.name.find(stem + 's') == std::string_view::npos;
        if (const Unit* unit = isOrdinary ? nullptr : unitNamed(stem)) {
            if (found != nullptr ||
                (stem == term.stems.front() && term.name.starts_with(stem + '_') && stem.size() > 3)) {
                return nullptr;
            }
            found = unit;
        }
    }
    return term.name.find("ly") == std::string_view::npos ? found : nullptr;
}

/// The week of `weekly_pay` and of `pay_per_week`.
const Unit* periodOfName(const Term& term) {
    const auto per = std::ranges::find(term.stems, "per");
    for (auto stem = per == term.stems.end() ? term.stems.begin() : per; stem != term.stems.end(); ++stem) {
        const Unit* unit = unitNamed(*stem);
        if (unit != nullptr && unit->dimension == Dimension::Calendar &&
            (per != term.stems.end() || term.name.find(*stem) == std::string_view::npos ||
             term.name.find(*stem + "ly") != std::string_view::npos)) {
            return unit;
        }
    }
    return nullptr;
}

QString singular(const Unit& unit) {
    return QString::fromUtf8(unit.name.data(), std::ssize(unit.name));
}

QString plural(const Unit& unit) {
    const QString name = singular(unit);
    return name == "foot" ? "feet" : name == "inch" ? "inches" : name + 's';
}

bool differ(const Unit* a, const Unit* b) {
    return a != nullptr && b != nullptr && a != b && a->dimension == b->dimension;
}

std::optional<Finding> checkSum(const Term& sum, const Evidence& evidence) {
    const auto say = [&](const QString& message, const QString& left, const QString& right) {
        return Finding{Strength::Fair, sum.line(), message.arg(evidence.code(sum), left, right)};
    };
    const Unit* left = unitOfName(*sum.inputs[0]);
    const Unit* right = unitOfName(*sum.inputs[1]);
    if (differ(left, right) && left->dimension != Dimension::Calendar) {
        return say(QObject::tr("%1 mixes %2 with %3."), plural(*left), plural(*right));
    }
    left = periodOfName(*sum.inputs[0]);
    right = periodOfName(*sum.inputs[1]);
    if (differ(left, right)) {
        return say(QObject::tr("%1 mixes an amount for each %2 with one for each %3."), singular(*left),
                   singular(*right));
    }
    return std::nullopt;
}

/// `hours = minutes * 60` converts the wrong way.
std::optional<Finding> checkConversion(const Term& result, const Evidence& evidence) {
    const Term& step = *result.inputs[0];
    if (step.op != Op::Multiply && !step.isQuotient()) {
        return std::nullopt;
    }
    const Unit* to = unitOfName(result);
    const Unit* from = unitOfName(*step.inputs[0]);
    if (!differ(from, to) ||
        !step.inputs[1]->is(std::round(std::max(from->size, to->size) / std::min(from->size, to->size))) ||
        step.isQuotient() == (to->size > from->size)) {
        return std::nullopt;
    }
    return Finding{
        Strength::Strong, step.line(),
        QObject::tr("%1 converts %2 to %3 the wrong way round.").arg(evidence.code(step), plural(*from), plural(*to))};
}

std::optional<Finding> checkAnswer(const Evidence& evidence) {
    const Term* last = evidence.lastStep().owner;
    const Unit* asked = evidence.question.askedUnit();
    if (last == nullptr || !differ(unitOfName(*last), asked)) {
        return std::nullopt;
    }
    return Finding{
        Strength::Fair, last->line(),
        QObject::tr("The question asks for %1, but the answer is %2.").arg(plural(*asked), evidence.code(*last))};
}

/// Two of the question's units meet with no conversion.
std::optional<Finding> checkQuestion(const Evidence& evidence) {
    const Question& question = evidence.question;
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
            return differ(unit, other) && !convertsBetween(*unit, *other, evidence);
        };
        const auto other = std::ranges::find_if(used, differs, &std::pair<const Unit*, const Quantity*>::first);
        // Where one is given as "for every 10 minutes", it may cancel by itself.
        const auto isPeriod = [&](const Quantity& period) {
            return period.unit != nullptr && question.word(period.first - 1).is("every per each");
        };
        if (other != used.end() && std::ranges::none_of(question.quantities(), isPeriod)) {
            return Finding{unit->dimension == Dimension::Calendar ? Strength::Faint : Strength::Strong,
                           evidence.answerLine(),
                           QObject::tr("%1 is in %2 and %3 in %4, but the program converts neither.")
                               .arg(evidence.quote(*quantity), plural(*unit), evidence.quote(*other->second),
                                    plural(*other->first))};
        }
        if (differs(asked)) {
            return Finding{Strength::Strong, evidence.answerLine(),
                           QObject::tr("The question asks for %1, but %2 is in %3 and is never converted.")
                               .arg(plural(*asked), evidence.quote(*quantity), plural(*unit))};
        }
    }
    return std::nullopt;
}

} // namespace

Findings unitSlip(const Evidence& evidence) {
    // Python's dates convert by themselves.
    if (evidence.anyLive([](const Term& term) { return term.calls("timedelta relativedelta"); })) {
        return {};
    }
    std::vector all{checkQuestion(evidence), checkAnswer(evidence)};
    for (const Term& term : evidence.flow.terms) {
        if (term.live && term.isSum()) {
            all.push_back(checkSum(term, evidence));
        } else if (term.live && term.op == Op::Variable) {
            all.push_back(checkConversion(term, evidence));
        }
    }
    return gathered(all);
}

} // namespace pal::explain
