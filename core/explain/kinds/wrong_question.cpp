#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

/// A value that is named like those in the final sum, and is not in it.
const Term* leftOutOfTotal(const Evidence& evidence) {
    constexpr std::size_t maxAddends = 50;
    std::vector<const Term*> addends = addendsOf(evidence.lastStep());
    for (std::size_t at = 0; at < addends.size() && addends.size() < maxAddends; ++at) {
        if (const Term& sum = addends[at]->source(); sum.op == Op::Add) {
            std::ranges::copy(addendsOf(sum), std::back_inserter(addends));
        }
    }
    // A price is in the total as a factor, where a like amount would be a term of its own.
    const auto scales = [&](const Term* user) {
        const auto isMultiple = [&](const Term* input) {
            const Quantity* by = evidence.quantityOf(*input);
            return by != nullptr &&
                   (by->kind == Quantity::Kind::Multiple || evidence.question.word(by->last + 2).is("as"));
        };
        return user->isQuotient() || (user->op == Op::Multiply && std::ranges::none_of(user->inputs, isMultiple));
    };
    for (const Term& term : evidence.flow.terms) {
        const auto isSibling = [&](const Term* addend) {
            return addend->stems.size() > 1 && addend->stems.size() == term.stems.size() &&
                   without(addend->stems, term.stems).size() == 1;
        };
        const auto isIn = [&](const Term* addend) {
            return addend->name == term.name || addend->source().node == term.source().node;
        };
        if (term.op == Op::Variable && std::ranges::none_of(addends, isIn) && std::ranges::any_of(addends, isSibling) &&
            std::ranges::none_of(term.users, scales) &&
            !hasAny(term.stems, "per rate price total each ratio difference diff")) {
            return &term;
        }
    }
    return nullptr;
}

/// The variable that hands the answer on, if it is named for someone other than the one who is asked about.
const Term* namedForAnother(const Evidence& evidence) {
    const Question& question = evidence.question;
    const auto isName = [&](const Word& word) {
        return word.capital && word.content && question.word(question.indexOf(word) - 1).clause == word.clause;
    };
    const Words asking = question.asking();
    if (std::ranges::count_if(asking, isName) != 1) {
        return nullptr;
    }
    const Word& asked = *std::ranges::find_if(asking, isName);
    const Term* last = evidence.lastStep().owner;
    const auto namesAnother = [&](const Word& word) { return isName(word) && hasStem(last->stems, word.stem); };
    const bool hasOwn = evidence.anyLive([&](const Term& term) {
        return last != nullptr && hasStem(term.stems, asked.stem) && without(term.stems, last->stems).size() == 1 &&
               term.stems.size() == last->stems.size();
    });
    return hasOwn && !hasStem(last->stems, asked.stem) && std::ranges::any_of(question.words(), namesAnother) ? last
                                                                                                              : nullptr;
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
    if (const Term* missing = asksForAll && last.op == Op::Add ? leftOutOfTotal(evidence) : nullptr) {
        return say(
            Strength::Fair,
            QObject::tr("The question asks for a total, but the sum leaves out %1.").arg(evidence.code(*missing)));
    }
    if (const Term* other = namedForAnother(evidence)) {
        return say(
            Strength::Fair,
            QObject::tr("The answer is %1, but the question asks about someone else.").arg(evidence.code(*other)));
    }
    return {};
}

} // namespace pal::explain
