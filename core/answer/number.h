#pragma once

#include <QStringList>

#include <gmpxx.h>
#include <optional>

namespace pal::answer {

/// An exact value. A unit is never a factor: 50% is 50.
struct Number {
    mpq_class value;
    QStringList unit; ///< Its words, each in one spelling: $ and "dollars" are both "dollar".
    bool unitInWords = false;
};

/// The whole text as one number in any spelling, with or without a unit.
std::optional<Number> parseNumber(const QString& text);

/// Finds what may be one number in digits. It takes all of "1.2.3", so that no part of that passes for a number.
QString numberPattern();

/// Whether they differ by less than 0.001.
bool isNear(const mpq_class& a, const mpq_class& b);
bool isWhole(const Number& number);
/// Words of a unit that say which way an amount goes, as a pattern.
constexpr auto directionWords = "profit|gain|increase|surplus|loss|decrease|deficit";
/// False only if both have a unit, or both a direction, and not the same.
bool unitsAgree(const Number& a, const Number& b);

/// In decimal digits, for a message.
QString toText(const mpq_class& value);

} // namespace pal::answer
