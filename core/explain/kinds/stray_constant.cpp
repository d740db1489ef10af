#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/shifts.h"

namespace pal::explain {
namespace {

bool isGiven(const Term& number, const Question& question) {
    return std::ranges::any_of(question.quantities(), [&](const Quantity& quantity) {
        return number.is(quantity.value) ||
               (quantity.unit != nullptr && converts(*quantity.unit, *number.value / quantity.value));
    });
}

/// Whether a small whole number has a plain source all the same.
bool isImplied(const Term& number, const Term& user, const Evidence& evidence) {
    const Question& question = evidence.question;
    const bool averages =
        user.isQuotient() && user.inputs[0]->source().op == Op::Add && question.mentions("average mean equally");
    const auto isRestOf = [&](const Quantity& share) {
        return share.kind == Quantity::Kind::Share && number.is((1 - share.value) * share.denominator);
    };
    return averages || std::ranges::any_of(question.quantities(), isRestOf) ||
           (number.is(2) && question.mentions("both pair couple twin back round half parent"));
}

std::optional<Finding> check(const Term& number, const Evidence& evidence) {
    const Question& question = evidence.question;
    const Term& user = *number.users[0];
    if (user.op == Op::Call || user.op == Op::Other || isStructural(number, question) || isGiven(number, question) ||
        isCommonKnowledge(*number.value, question)) {
        return std::nullopt;
    }
    const auto say = [&](Strength strength, const QString& message) {
        return Finding{strength, number.line(), message};
    };
    if (number.is(1)) {
        const bool shifts = user.isSum() && user.inputs[1] == &number &&
                            user.inputs[0]->source().op != Op::FloorDivide && user.value && isWhole(*user.value) &&
                            !user.users.empty() &&
                            !(user.users[0]->isQuotient() && user.users[0]->inputs[1] == &user) &&
                            !question.mentions("single another herself himself first last");
        return shifts ? std::optional(say(Strength::Fair,
                                          QObject::tr("Nothing in the question gives the 1 in %1. Is it off by one?")
                                              .arg(evidence.code(user))))
                      : std::nullopt;
    }
    if (!isWhole(*number.value) || *number.value > 7) {
        return say(Strength::Fair,
                   QObject::tr("%1 comes from nowhere: the question has no such number.").arg(shown(*number.value)));
    }
    // A small whole number may count things that the question names one by one.
    return isImplied(number, user, evidence)
               ? std::nullopt
               : std::optional(say(
                     Strength::Faint,
                     QObject::tr("The question has no %1, so the model counted or worked that out itself. Is it right?")
                         .arg(shown(*number.value))));
}

/// What the question leaves to be found cannot be had by supposing that it is 0 or 1.
std::optional<Finding> guessedBase(const Comparison& said, const Evidence& evidence) {
    for (const Operation& use : evidence.operationsOn(*said.quantity)) {
        const Term& base = use.other->source();
        if (use.other->op == Op::Variable && base.op == Op::Number && evidence.tieOf(base) == nullptr &&
            *base.value <= 1) {
            return Finding{Strength::Fair, base.line(),
                           QObject::tr("%1 is set to %2, but the question does not give it.")
                               .arg(evidence.code(*use.other), shown(*base.value))};
        }
    }
    return std::nullopt;
}

} // namespace

Findings strayConstant(const Evidence& evidence) {
    // Holidays and the ends of months bring their own numbers.
    if (routeTo(*evidence.flow.answer)) {
        return {};
    }
    std::vector<std::optional<Finding>> all;
    for (const Term& term : evidence.flow.terms) {
        if (term.op == Op::Number && term.live && !term.inText && term.name.empty() && !term.users.empty() &&
            evidence.tieOf(term) == nullptr) {
            all.push_back(check(term, evidence));
        }
    }
    for (const Comparison& said : evidence.comparisons) {
        all.push_back(guessedBase(said, evidence));
    }
    return gathered(all);
}

} // namespace pal::explain
