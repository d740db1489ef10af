#pragma once

#include "core/explain/reading/evidence.h"

#include <QObject>

#include <algorithm>

namespace pal::explain {

/// How often a program with such a finding is wrong.
enum class Strength : std::uint8_t {
    Faint, ///< Too seldom to speak of, unless something else is amiss too.
    Fair,
    Strong, ///< It also names the cause.
};

struct Finding {
    Strength strength = Strength::Fair;
    int line = 0;
    QString message;
};

using Findings = std::vector<Finding>;

/// What a number of checks found.
Findings gathered(const std::vector<std::optional<Finding>>& results);

struct HintKind {
    const char* name;
    const char* title;
    Findings (*find)(const Evidence&);
};

std::span<const HintKind> hintKinds();

// One for each kind of hint, and each in a file of its name. The evidence's flow has an answer.
Findings ageSlip(const Evidence& evidence);
Findings answerInHead(const Evidence& evidence);
Findings cancelsOut(const Evidence& evidence);
Findings changeSlip(const Evidence& evidence);
Findings commentMismatch(const Evidence& evidence);
Findings comparison(const Evidence& evidence);
Findings countedTwice(const Evidence& evidence);
Findings dateSlip(const Evidence& evidence);
Findings fraction(const Evidence& evidence);
Findings implausible(const Evidence& evidence);
Findings impliedNumber(const Evidence& evidence);
Findings mixedMeasures(const Evidence& evidence);
Findings nameMismatch(const Evidence& evidence);
Findings negative(const Evidence& evidence);
Findings percentSlip(const Evidence& evidence);
Findings rateSlip(const Evidence& evidence);
Findings strayConstant(const Evidence& evidence);
Findings unitSlip(const Evidence& evidence);
Findings unusedQuantity(const Evidence& evidence);
Findings unusedValue(const Evidence& evidence);
Findings wrongBase(const Evidence& evidence);
Findings wrongQuestion(const Evidence& evidence);
Findings wrongSign(const Evidence& evidence);

} // namespace pal::explain
