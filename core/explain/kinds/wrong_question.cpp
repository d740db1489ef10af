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
        return a.stems.size() == b.stems.size() && a.stems.size() > 1 && without(a.stems, b.stems).size() == 1;
    };
    for (const Term& term : evidence.flow.terms) {
        const auto isSibling = [&](const Term* addend) { return addend->op == Op::Variable && alike(*addend, term); };
        const auto isIn = [&](const Term* addend) {
            return addend->name == term.name || addend->source().node == term.source().node;
        };
        if (term.op == Op::Variable && std::ranges::any_of(addends, isSibling) && std::ranges::none_of(addends, isIn) &&
            !hasAny(term.stems, "per rate price total each ratio difference diff")) {
            return Finding{
                Strength::Faint, evidence.answerLine(),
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
        return say(Strength::Faint, QObject::tr("The question asks for an average, but nothing is added up."));
    }
    if (hasAny(asking, "than difference") && lacks([](const Term& term) { return term.op == Op::Subtract; }) &&
        !hasAny(asking, "times")) {
        return say(Strength::Fair, QObject::tr("The question asks for a difference, but nothing is subtracted."));
    }
    if (hasAny(asking, "left remain remaining") && lacks([](const Term& term) { return term.op == Op::Subtract; })) {
        return say(Strength::Faint, QObject::tr("The question asks what is left, but nothing is subtracted."));
    }
    if (hasAny(asking, "total altogether together combined")) {
        if (last.op == Op::Add) {
            const auto finding = leftOutOfTotal(evidence);
            return finding ? Findings{*finding} : Findings();
        }
        if (lacks([](const Term& term) { return term.op == Op::Add || term.op == Op::Call; })) {
            return say(Strength::Faint, QObject::tr("The question asks for a total, but nothing is added."));
        }
    }
    return {};
}

} // namespace pal::explain
