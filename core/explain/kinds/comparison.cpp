#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

/// Which side of a comparison a name speaks of, by what sets it apart from another name.
struct Sides {
    bool subject = false;
    bool object = false;
};

Sides sidesOf(const Stems& name, const Stems& otherName, const Comparison& said) {
    Sides sides;
    for (const std::string& stem : name) {
        const bool inSubject = hasStem(said.subject, stem);
        if (inSubject != hasStem(said.object, stem) && isContent(stem) && !hasStem(otherName, stem)) {
            (inSubject ? sides.subject : sides.object) = true;
        }
    }
    return sides;
}

/// Whether the step does what the words say, as it must to get the subject from the object.
bool goesForward(const Comparison& said, const Operation& use) {
    if (!said.scales) {
        return (use.op == Op::Add) == (said.amount > 0);
    }
    return (use.op == Op::Multiply) == (said.quantity->isPart() || said.amount >= 1);
}

/// "2 less than 4 times x" is `4 * x - 2` and is undone by `(y + 2) / 4`, whatever the names are.
std::optional<Finding> checkOrder(const Comparison& said, const Operation& use, const Evidence& evidence) {
    for (const Operation& scaling : evidence.operationsOn(*said.multiple)) {
        const bool scalesFirst = &use.other->source() == scaling.step;
        const bool scalesLast = &scaling.other->source() == use.step;
        const bool multiplies = scaling.op == Op::Multiply;
        if ((scalesFirst || scalesLast) && (multiplies != scalesFirst || multiplies != goesForward(said, use))) {
            return Finding{
                Strength::Strong, use.step->line(),
                QObject::tr("The question says %1, but %2 neither does that nor undoes it.")
                    .arg(evidence.quote(said.whole), evidence.code(scalesFirst ? *use.step : *scaling.step))};
        }
    }
    return std::nullopt;
}

std::optional<Finding> checkDirection(const Comparison& said, const Operation& use, const Evidence& evidence) {
    const Sides target = sidesOf(use.target()->stems, use.other->stems, said);
    const Sides base = sidesOf(use.other->stems, use.target()->stems, said);
    const bool forward = target.subject || base.object;
    if (forward == (target.object || base.subject) || forward == goesForward(said, use)) {
        return std::nullopt;
    }
    const bool isTargetClear = target.subject || target.object;
    const bool isBaseClear = base.subject || base.object;
    const Strength strength = isTargetClear && isBaseClear ? Strength::Strong
                              : evidence.isSure(*said.quantity) && (isTargetClear || evidence.flow.sums() > 1)
                                  ? Strength::Fair
                                  : Strength::Faint;
    return Finding{strength, use.step->line(),
                   QObject::tr("The question says %1, but %2 has it the other way round.")
                       .arg(evidence.quote(said.whole), evidence.code(*use.step))};
}

/// An amount that "is half of" another must be doubled to give it.
std::optional<Finding> checkLastAmount(const Comparison& said, const Operation& use, const Evidence& evidence) {
    const auto isLastAmount = [&](const Term& part) {
        const Tie* tie = evidence.tieOf(part);
        return tie != nullptr && tie->quantity + 1 == said.quantity;
    };
    if (!goesForward(said, use) || !drawsOn(*use.other, isLastAmount)) {
        return std::nullopt;
    }
    return Finding{Strength::Strong, use.step->line(),
                   QObject::tr("%1 is already %2, so that must be undone, not applied again.")
                       .arg(evidence.code(*use.other), evidence.quote(said.whole))};
}

/// The step starts from one variable, where another is named for what the question compares with.
std::optional<Finding> checkBase(const Comparison& said, const Operation& use, const Evidence& evidence) {
    const Term& result = *use.target();
    const Term& start = *use.other;
    const Sides target = sidesOf(result.stems, start.stems, said);
    const Sides base = sidesOf(start.stems, result.stems, said);
    const Stems ownOfStart = without(start.stems, result.stems);
    const bool otherThing = overlap(without(result.stems, start.stems), said.thing) > 0 &&
                            overlap(ownOfStart, said.object) == 0 && !ownOfStart.empty();
    if (start.op != Op::Variable || (!otherThing && (target.subject == target.object || base.object || base.subject))) {
        return std::nullopt;
    }
    for (const Term& rival : evidence.flow.terms) {
        if (rival.op != Op::Variable || rival.name == result.name || rival.value == start.value) {
            continue;
        }
        const Sides sides = sidesOf(without(rival.stems, result.stems), start.stems, said);
        if (otherThing ? overlap(rival.stems, said.thing) > 0 && without(rival.stems, result.stems).empty()
                       : rival.stems.size() == start.stems.size() && (target.subject ? sides.object : sides.subject)) {
            return Finding{Strength::Fair, use.step->line(),
                           QObject::tr("The question says %1, but this starts from %2, not %3.")
                               .arg(evidence.quote(said.whole), evidence.code(start), evidence.code(rival))};
        }
    }
    return std::nullopt;
}

/// However they were worked out, the variables that are named for the two sides should bear the comparison out.
std::optional<Finding> checkValues(const Comparison& said, const Evidence& evidence) {
    constexpr std::size_t maxNamed = 30;
    std::vector<const Term*> named;
    for (const Term& term : evidence.flow.terms) {
        if (term.op == Op::Variable && term.value && named.size() < maxNamed &&
            evidence.quantityOf(term) != said.quantity) {
            const Sides sides = sidesOf(term.stems, {}, said);
            if (sides.subject || sides.object) {
                named.push_back(&term);
            }
        }
    }
    std::optional<Finding> found;
    for (const Term* subject : named) {
        for (const Term* object : named) {
            if (!sidesOf(subject->stems, object->stems, said).subject ||
                !sidesOf(object->stems, subject->stems, said).object) {
                continue;
            }
            if (subject->is(said.subjectFor(*object->value))) {
                return std::nullopt;
            }
            const bool areAlike = without(subject->stems, object->stems).size() == 1 &&
                                  without(object->stems, subject->stems).size() == 1;
            if (areAlike && !found && !(subject->source().isConstant() && object->source().isConstant())) {
                found = Finding{Strength::Fair, std::max(subject->line(), object->line()),
                                QObject::tr("The question says %1, but %2 is %3 and %4 is %5.")
                                    .arg(evidence.quote(said.whole), evidence.code(*subject), shown(*subject->value),
                                         evidence.code(*object), shown(*object->value))};
            }
        }
    }
    return found;
}

std::optional<Finding> check(const Comparison& said, const Evidence& evidence) {
    // The "twice" of "5 more than twice" is checked with the 5.
    if (std::ranges::count(evidence.comparisons, said.quantity, &Comparison::multiple) != 0) {
        return std::nullopt;
    }
    const auto uses = evidence.operationsOn(*said.quantity);
    const auto isOfSort = [&](const Operation& use) { return use.step->isSum() != said.scales; };
    if (!said.quantity->isPart() && evidence.isSure(*said.quantity) && uses.size() == 1 && !isOfSort(uses[0]) &&
        !uses[0].other->is(1)) {
        return Finding{Strength::Fair, uses[0].step->line(),
                       (said.scales ? QObject::tr("%1 is a multiple, but %2 adds or subtracts it.")
                                    : QObject::tr("%1 is a difference, but %2 multiplies or divides by it."))
                           .arg(evidence.quote(said.whole), evidence.code(*uses[0].step))};
    }
    for (const Operation& use : uses) {
        const bool actsOnOther =
            use.step->inputs[1] == use.own || use.step->op == Op::Add || use.step->op == Op::Multiply;
        if (!isOfSort(use) || !actsOnOther || evidence.spellingsOf(*said.quantity) > 1) {
            continue;
        }
        auto finding = said.multiple != nullptr && evidence.isSure(*said.quantity) ? checkOrder(said, use, evidence)
                                                                                   : std::nullopt;
        if (said.multiple == nullptr && said.isOfLastAmount && uses.size() == 1) {
            finding = checkLastAmount(said, use, evidence);
        } else if (said.multiple == nullptr && !said.object.empty() && use.target() != nullptr) {
            finding = checkDirection(said, use, evidence);
            finding = finding ? finding : checkBase(said, use, evidence);
        }
        if (finding) {
            return finding;
        }
    }

    const bool isOfAnotherTime = hasAny(evidence.question.sentenceAt(said.quantity->first), "ago will");
    const bool isAppliedAsNamed = std::ranges::any_of(uses, [&](const Operation& use) {
        const Sides base = sidesOf(use.other->stems, {}, said);
        return isOfSort(use) && (goesForward(said, use) ? base.object : base.subject);
    });
    return said.object.empty() || said.multiple != nullptr || isOfAnotherTime || isAppliedAsNamed
               ? std::nullopt
               : checkValues(said, evidence);
}

} // namespace

Findings comparison(const Evidence& evidence) {
    std::vector<std::optional<Finding>> all;
    for (const Comparison& said : evidence.comparisons) {
        all.push_back(check(said, evidence));
    }
    return gathered(all);
}

} // namespace pal::explain
