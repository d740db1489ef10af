#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

using Kind = Quantity::Kind;

/// "Amy is 5 years older than Jo", or "twice as many cats as dogs".
struct Comparison {
    Op op = Op::Add; ///< What takes the object to the subject.
    Words subject;
    Words object;
    Words whole;
    Words thing; ///< What two owners are compared in.
};

std::optional<Comparison> comparisonAt(const Quantity& quantity, const Question& question) {
    const Words clause = question.clauseAt(quantity.first);
    const int end = question.indexOf(clause.back()) + 1;
    const bool scales =
        quantity.kind == Kind::Multiple || quantity.isPart() || question.word(quantity.last + 1).text == "times";
    const Words next = question.after(quantity, 3);
    const bool more =
        hasAny(next, "more older taller longer heavier higher greater larger bigger farther further wider");
    const bool less = hasAny(next, "less fewer younger shorter lighter lower smaller cheaper");
    int pivot = quantity.last + 2;
    while (pivot < end && !question.word(pivot).is(more || less ? "than" : "as")) {
        ++pivot;
    }
    pivot += question.word(pivot).text == "as" && question.word(pivot - 1).text == "times" ? 1 : 0;
    while (pivot < end && !question.word(pivot).is("than as")) {
        ++pivot;
    }
    if (pivot >= end || (scales ? (more || less) && quantity.isPart() : more == less) || (scales && less)) {
        return std::nullopt;
    }
    const Words object = question.between(pivot + 1, end);
    if (object.empty() || object[0].is("that this those it twice half double") ||
        question.word(pivot + 2).is("times")) {
        return std::nullopt;
    }
    // "Jo has 3 more than Al and 5 more than Cy" names Jo once.
    const bool goesOn =
        clause.front().is("and but") &&
        std::ranges::none_of(question.between(question.indexOf(clause.front()), quantity.first), &Word::capital);
    const int start = question.indexOf((goesOn ? question.sentenceAt(quantity.first) : clause).front());
    const int firstNumber =
        std::ranges::find_if(question.quantities(), [&](const Quantity& other) { return other.first >= start; })->first;
    // Between two owners, the thing that they own tells neither from the other.
    const bool ofOwners = object[0].capital || object[0].is("he she they his her");
    return Comparison{scales ? Op::Multiply
                      : more ? Op::Add
                             : Op::Subtract,
                      question.between(start, goesOn     ? firstNumber
                                              : ofOwners ? quantity.first
                                                         : pivot),
                      object, question.between(quantity.first, std::min(end, pivot + 4)),
                      ofOwners ? question.thingOf(quantity) : Words()};
}

Op inverse(Op op) {
    return op == Op::Add ? Op::Subtract : op == Op::Subtract ? Op::Add : op == Op::Multiply ? Op::Divide : Op::Multiply;
}

/// The sums that take the number in, by itself or under a name.
void gatherUses(const Term& value, std::vector<std::pair<const Term*, const Term*>>& uses) {
    for (const Term* user : value.users) {
        if (user->op == Op::Variable) {
            gatherUses(*user, uses);
        } else if (user->isArithmetic() && user->live) {
            uses.emplace_back(user, &value);
        }
    }
}

std::optional<Finding> check(const Comparison& said, const Tie& tie, const Term& sum, const Term& number,
                             const Evidence& evidence) {
    const Term& other = *sum.inputs[sum.inputs[0] == &number ? 1 : 0];
    if (sum.owner == nullptr || &sum.owner->source() != &sum ||
        (sum.inputs[0] == &number && sum.op != Op::Add && sum.op != Op::Multiply)) {
        return std::nullopt;
    }
    Op done = sum.op == Op::FloorDivide ? Op::Divide : sum.op;
    done = tie.form == Use::Form::Reciprocal && !sum.isSum() ? inverse(done) : done;
    const Stems target = without(sum.owner->stems, other.stems);
    const Stems base = without(other.stems, sum.owner->stems);
    const auto only = [](const Stems& stems, Words words, Words rest) {
        return std::ranges::any_of(stems, [&](const std::string& stem) {
            return isContent(stem) && hasStem(words, stem) && !hasStem(rest, stem);
        });
    };
    const bool targetIsSubject = only(target, said.subject, said.object);
    const bool targetIsObject = only(target, said.object, said.subject);
    const bool baseIsObject = only(base, said.object, said.subject);
    const bool forward = targetIsSubject || baseIsObject;
    const bool baseIsSubject = only(base, said.subject, said.object);
    const bool backward = targetIsObject || baseIsSubject;
    const bool isClear = (targetIsSubject || targetIsObject) && (baseIsObject || baseIsSubject);
    if (forward != backward && done == (forward ? inverse(said.op) : said.op)) {
        return Finding{isClear                             ? Strength::Strong
                       : targetIsSubject || targetIsObject ? Strength::Fair
                                                           : Strength::Faint,
                       sum.line(),
                       QObject::tr("The question says %1, but %2 has it the other way round.")
                           .arg(evidence.quote(said.whole), evidence.code(sum))};
    }
    const bool otherThing = overlap(target, said.thing) > 0 && overlap(base, said.object) == 0 && !base.empty();
    if (other.op != Op::Variable ||
        (!otherThing && (targetIsSubject == targetIsObject || baseIsObject || baseIsSubject))) {
        return std::nullopt;
    }
    for (const Term& rival : evidence.flow.terms) {
        if (rival.op != Op::Variable || rival.name == sum.owner->name || rival.value == other.value) {
            continue;
        }
        const Stems own = without(without(rival.stems, other.stems), target);
        const bool fits =
            otherThing
                ? overlap(rival.stems, said.thing) > 0 && without(rival.stems, sum.owner->stems).empty()
                : rival.stems.size() == other.stems.size() &&
                      (targetIsSubject ? only(own, said.object, said.subject) : only(own, said.subject, said.object));
        if (fits) {
            return Finding{Strength::Fair, sum.line(),
                           QObject::tr("The question says %1, but this starts from %2, not %3.")
                               .arg(evidence.quote(said.whole), evidence.code(other), evidence.code(rival))};
        }
    }
    return std::nullopt;
}

} // namespace

Findings comparison(const Evidence& evidence) {
    Findings found;
    for (const Tie& tie : evidence.ties) {
        const auto said = tie.isDirect() || tie.form == Use::Form::Reciprocal
                              ? comparisonAt(*tie.quantity, evidence.question)
                              : std::nullopt;
        if (!said || std::ranges::count(evidence.ties, tie.quantity, &Tie::quantity) > 1) {
            continue;
        }
        std::vector<std::pair<const Term*, const Term*>> uses;
        gatherUses(*tie.number, uses);
        for (const auto& [sum, number] : uses) {
            if (const auto finding = check(*said, tie, *sum, *number, evidence)) {
                found.push_back(*finding);
            }
        }
        const auto isOtherSort = [&](const auto& use) { return use.first->isSum() == (said->op == Op::Multiply); };
        const bool isPlain = !tie.quantity->isPart() && !uses.empty() && uses[0].second->op == Op::Number;
        if (isPlain && std::ranges::all_of(uses, isOtherSort)) {
            found.push_back(
                {Strength::Faint, uses[0].first->line(),
                 (said->op == Op::Multiply ? QObject::tr("%1 is a multiple, but %2 adds or subtracts it.")
                                           : QObject::tr("%1 is a difference, but %2 multiplies or divides by it."))
                     .arg(evidence.quote(said->whole), evidence.code(*uses[0].first))});
        }
    }
    return found;
}

} // namespace pal::explain
