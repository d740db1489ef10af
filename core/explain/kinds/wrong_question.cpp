#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

void gatherAddends(const Term& term, std::vector<const Term*>& addends) {
    constexpr std::size_t maxAddends = 50;
    addends.push_back(&term);
    const Term& sum = term.source();
    if (sum.op == Op::Add && addends.size() < maxAddends) {
        gatherAddends(*sum.inputs[0], addends);
        gatherAddends(*sum.inputs[1], addends);
    }
}

/// A value that is named like those in the final sum, and is not in it.
std::optional<Finding> leftOutOfTotal(const Evidence& evidence) {
    std::vector<const Term*> addends;
    gatherAddends(evidence.lastStep(), addends);
    const auto alike = [](const Term& a, const Term& b) {
        return a.stems.size() > 1 && without(a.stems, b.stems).size() == 1 && without(b.stems, a.stems).size() <= 3;
    };
    for (const Term& term : evidence.flow.terms) {
        const auto isSibling = [&](const Term* addend) { return addend->op == Op::Variable && alike(*addend, term); };
        const auto isIn = [&](const Term* addend) {
            return addend->name == term.name || addend->source().node == term.source().node;
        };
        if (term.op == Op::Variable && std::ranges::any_of(addends, isSibling) && std::ranges::none_of(addends, isIn) &&
            !hasAny(term.stems, "per rate price total each ratio difference diff")) {
            // A price is in the total as a factor, where a like amount would be a term of its own.
            const bool isScaled = std::ranges::any_of(term.users, [&](const Term* user) {
                const Quantity* by = user->op == Op::Multiply
                                         ? evidence.quantityOf(*user->inputs[user->inputs[0] == &term ? 1 : 0])
                                         : nullptr;
                return user->op == Op::Multiply &&
                       (by == nullptr ||
                        (by->kind == Quantity::Kind::Plain && !evidence.question.word(by->last + 1).is("times")));
            });
            return Finding{
                isScaled ? Strength::Faint : Strength::Fair, evidence.answerLine(),
                QObject::tr("The question asks for a total, but the sum leaves out %1.").arg(evidence.code(term))};
        }
    }
    return std::nullopt;
}

} // namespace

Findings wrongQuestion(const Evidence& evidence) {
    const Words asking = evidence.question.asking();
    if (!evidence.flow.answer->value) {
        return {};
    }
    const auto lacks = [&](auto test) { return !evidence.anyLive(test); };
    const auto say = [&](Strength strength, const QString& message) {
        return Findings{{strength, evidence.answerLine(), message}};
    };
    const Term& last = evidence.lastStep();
    if (hasAny(asking, "average mean") &&
        lacks([](const Term& term) { return term.op == Op::Add || term.op == Op::Call; })) {
        return say(evidence.flow.sums() > 1 ? Strength::Fair : Strength::Faint,
                   QObject::tr("The question asks for an average, but nothing is added up."));
    }
    if (hasAny(asking, "than difference") && lacks([](const Term& term) { return term.op == Op::Subtract; }) &&
        !hasAny(asking, "times")) {
        return say(evidence.flow.sums() > 1 ? Strength::Fair : Strength::Faint,
                   QObject::tr("The question asks for a difference, but nothing is subtracted."));
    }
    if (hasAny(asking, "left remain remaining") && lacks([](const Term& term) { return term.op == Op::Subtract; })) {
        return say(Strength::Faint, QObject::tr("The question asks what is left, but nothing is subtracted."));
    }
    const bool asksForAll = hasAny(asking, "total altogether together combined all both there");
    if (const auto finding = asksForAll && last.op == Op::Add ? leftOutOfTotal(evidence) : std::nullopt) {
        return {*finding};
    }
    return {};
}

} // namespace pal::explain
