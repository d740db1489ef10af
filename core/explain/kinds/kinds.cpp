#include "core/explain/kinds/kinds.h"

#include <array>

namespace pal::explain {

Findings gathered(const std::vector<std::optional<Finding>>& results) {
    Findings found;
    for (const auto& result : results) {
        if (result) {
            found.push_back(*result);
        }
    }
    return found;
}

std::span<const HintKind> hintKinds() {
    // Those that name a cause stand before those that only show that something is amiss.
    static constexpr auto kinds = std::to_array<HintKind>({
        {"answer_in_head", QT_TR_NOOP("Worked out in the model's head"), answerInHead},
        {"comparison", QT_TR_NOOP("A comparison is misread"), comparison},
        {"percent_slip", QT_TR_NOOP("A percentage or share slips"), percentSlip},
        {"change_slip", QT_TR_NOOP("A rise or fall is misapplied"), changeSlip},
        {"counted_twice", QT_TR_NOOP("Something is counted twice"), countedTwice},
        {"unit_slip", QT_TR_NOOP("A unit slips"), unitSlip},
        {"rate_slip", QT_TR_NOOP("A rate is misapplied"), rateSlip},
        {"age_slip", QT_TR_NOOP("Time passes for one person only"), ageSlip},
        {"date_slip", QT_TR_NOOP("A date slips"), dateSlip},
        {"wrong_base", QT_TR_NOOP("A share of the wrong amount"), wrongBase},
        {"wrong_sign", QT_TR_NOOP("Added in place of taken off, or the reverse"), wrongSign},
        {"unused_value", QT_TR_NOOP("A value never reaches the answer"), unusedValue},
        {"unused_quantity", QT_TR_NOOP("A number is left out"), unusedQuantity},
        {"implied_number", QT_TR_NOOP("A number hidden in words is missed"), impliedNumber},
        {"mixed_measures", QT_TR_NOOP("Unlike things are mixed"), mixedMeasures},
        {"name_mismatch", QT_TR_NOOP("A name contradicts the question"), nameMismatch},
        {"comment_mismatch", QT_TR_NOOP("A comment contradicts its code"), commentMismatch},
        {"wrong_question", QT_TR_NOOP("Answers another question"), wrongQuestion},
        {"stray_constant", QT_TR_NOOP("A number comes from nowhere"), strayConstant},
        {"cancels_out", QT_TR_NOOP("A number cancels out"), cancelsOut},
        {"negative", QT_TR_NOOP("Below zero"), negative},
        {"fraction", QT_TR_NOOP("Does not come out whole"), fraction},
        {"implausible", QT_TR_NOOP("The answer cannot be"), implausible},
    });
    return kinds;
}

} // namespace pal::explain
