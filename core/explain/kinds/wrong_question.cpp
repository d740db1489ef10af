#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

/// The addition that the answer is, or is a multiple of, if the request or its name makes it a total.
const Term* finalTotal(const Evidence& evidence, bool isAskedFor) {
    const Term* step = &evidence.lastStep();
    while (step->op == Op::Multiply) {
        const Term& first = step->inputs[0]->source();
        step = first.op == Op::Number ? &step->inputs[1]->source() : &first;
    }
    const bool isTotal = isAskedFor || (step->owner != nullptr && hasAny(step->owner->stems, "total") &&
                                        std::ranges::none_of(evidence.question.asking().subspan(1), &Word::capital));
    return step->op == Op::Add && isTotal && !hasAny(evidence.question.asking(), "left than remain remaining")
               ? step
               : nullptr;
}

/// A value that is named like those in the final sum, and is not in it.
const Term* leftOutOfTotal(const Term& total, const Evidence& evidence) {
    constexpr std::size_t maxAddends = 50;
    std::vector<const Term*> addends = addendsOf(total);
    for (std::size_t at = 0; at < addends.size() && addends.size() < maxAddends; ++at) {
        if (const Term& sum = addends[at]->source(); sum.op == Op::Add) {
            std::ranges::copy(addendsOf(sum), std::back_inserter(addends));
        }
    }
    // A value that goes into the total in any other way than as the measure of another part is not left out.
    const auto takesIn = [&](const Term* user) {
        return user->op != Op::Variable && std::ranges::none_of(user->inputs, [&](const Term* input) {
                   const Tie* tie = evidence.tieOf(input->source());
                   return tie != nullptr && evidence.comparisonOf(*tie->quantity) != nullptr;
               });
    };
    const Words asking = evidence.question.asking();
    const bool asksByName = std::ranges::count(asking.subspan(1), true, &Word::capital) > 1;
    const auto isCompared = [&](const Term& term) {
        return std::ranges::any_of(evidence.comparisons,
                                   [&](const Comparison& said) { return overlap(term.stems, said.object) > 0; });
    };
    for (const Term& term : evidence.flow.terms) {
        const auto isUnasked = [&](const Word& word) {
            return word.capital && hasStem(term.stems, word.stem) && !hasStem(asking, word.stem);
        };
        if (term.op != Op::Variable || !term.live || term.index > total.index ||
            (asksByName && std::ranges::any_of(evidence.question.words(), isUnasked))) {
            continue;
        }
        const auto isSibling = [&](const Term* addend) {
            const Stems own = without(addend->stems, term.stems);
            return addend->stems.size() == term.stems.size() && own.size() == 1 && isContent(own[0]) &&
                   (term.stems.size() > 1 || isCompared(term));
        };
        const auto isIn = [&](const Term* addend) {
            return addend->name == term.name || (addend->source().node == term.source().node && !isSibling(addend));
        };
        const Quantity* given = evidence.quantityOf(term);
        if ((given == nullptr || evidence.comparisonOf(*given) == nullptr) && std::ranges::none_of(addends, isIn) &&
            std::ranges::any_of(addends, isSibling) && std::ranges::none_of(term.users, takesIn) &&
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

/// The comparison whose result is the answer: the last step works out one side of it, and no more.
const Comparison* endsInComparison(const Evidence& evidence) {
    const Term& last = evidence.lastStep();
    for (const Comparison& said : evidence.comparisons) {
        for (const Operation& use : evidence.operationsOn(*said.quantity)) {
            const bool namesOneSide = std::ranges::any_of(evidence.question.asking(), [&](const Word& word) {
                return word.content && hasStem(said.subject, word.stem) != hasStem(said.object, word.stem) &&
                       word.capital;
            });
            if (use.step == &last && use.step->isSum() != said.scales && !use.other->source().isSum() &&
                (!namesOneSide || hasAny(evidence.question.asking(), "and both they"))) {
                return &said;
            }
        }
    }
    return nullptr;
}

/// What the request's words call for and the program never does, as a message.
QString missingStep(const Evidence& evidence) {
    const Words asking = evidence.question.asking();
    const auto lacks = [&](auto test) {
        return !evidence.anyLive([&](const Term& term) {
            const Tie* tie = evidence.tieOf(term);
            // A number that is not as the question gives it may have had the step done to it.
            return test(term) ||
                   (tie != nullptr && (tie->offset != 0 || tie->form == Use::Form::Folded ||
                                       (tie->form == Use::Form::Reciprocal && term.is(2)))) ||
                   (term.op == Op::Call && !term.isRounding());
        });
    };
    const auto subtracts = [](const Term& term) { return term.op == Op::Subtract || term.op == Op::Negate; };
    const auto divides = [](const Term& term) { return term.isQuotient(); };
    if (hasAny(asking, "average mean") &&
        (lacks(divides) || (!hasAny(asking, "on") && lacks([](const Term& term) { return term.op == Op::Add; })))) {
        return QObject::tr("The question asks for an average, but nothing is added up and divided.");
    }
    const bool asksHowMuchMore = asking.size() > 3 && asking[0].text == "how" &&
                                 hasAny(asking.subspan(2, 2), "more fewer less farther further longer");
    if ((asksHowMuchMore || hasAny(asking, "than difference")) && !hasAny(asking, "times") && lacks(subtracts)) {
        return QObject::tr("The question asks for a difference, but nothing is subtracted.");
    }
    if (hasAny(asking, "left remain remaining change") && lacks(subtracts)) {
        return QObject::tr("The question asks what is left, but nothing is subtracted.");
    }
    if (hasAny(asking, "additional still") && hasAny(asking, "need") && lacks(subtracts)) {
        return QObject::tr("The question asks what is still needed, but nothing is subtracted.");
    }
    if (hasAny(asking, "profit") && lacks(subtracts)) {
        return QObject::tr("The question asks for a profit, but no cost is subtracted.");
    }
    if (asking.size() > 1 && asking[1].is("percent percentage fraction") && lacks(divides) && lacks(subtracts)) {
        return QObject::tr("The question asks for a share, but nothing is divided by the whole.");
    }
    return {};
}

/// The name that the answer is worked out under, if it speaks of all where one is asked about.
const Term* namedForAll(const Evidence& evidence) {
    const Term* last = evidence.lastStep().owner;
    const Words asking = evidence.question.asking();
    return last != nullptr && hasAny(asking, "each") && !hasAny(asking, "total all both day week month year") &&
                   hasAny(last->stems, "both all total combined") && !hasAny(last->stems, "each per")
               ? last
               : nullptr;
}

} // namespace

Findings wrongQuestion(const Evidence& evidence) {
    const Words asking = evidence.question.asking();
    if (!evidence.flow.answer->value) {
        return {};
    }
    const auto say = [&](Strength strength, const QString& message) {
        return Findings{{strength, evidence.answerLine(), message}};
    };
    if (const QString missing = missingStep(evidence); !missing.isEmpty()) {
        // One step alone may have been done to a difference that the question gives.
        return say(evidence.flow.sums() > 1 ? Strength::Fair : Strength::Faint, missing);
    }
    const bool asksForAll = hasAny(asking, "total altogether together combined all both");
    if (const Comparison* said = asksForAll ? endsInComparison(evidence) : nullptr) {
        return say(Strength::Fair,
                   QObject::tr("The question asks for a total, but the answer is only the amount that is %1.")
                       .arg(evidence.quote(said->whole)));
    }
    const Term* total = finalTotal(evidence, asksForAll || hasAny(asking, "there they"));
    if (const Term* missing = total != nullptr ? leftOutOfTotal(*total, evidence) : nullptr) {
        return {{Strength::Fair, total->line(),
                 QObject::tr("The total leaves out %1, which is named like its other parts.")
                     .arg(evidence.code(*missing))}};
    }
    if (const Term* other = namedForAnother(evidence)) {
        return say(
            Strength::Fair,
            QObject::tr("The answer is %1, but the question asks about someone else.").arg(evidence.code(*other)));
    }
    if (const Term* all = namedForAll(evidence)) {
        return say(Strength::Fair,
                   QObject::tr("The answer is %1, but the question asks about each one.").arg(evidence.code(*all)));
    }
    return {};
}

} // namespace pal::explain
