#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <cstdint>
#include <optional>

namespace pal {

enum class AnswerType : std::uint8_t { Any, Number, Integer, Date, Text, Boolean, List, Json };

/// Reads one of answerTypeNames(), or Python's name for it, in any case.
std::optional<AnswerType> parseAnswerType(const QString& name);
/// In the order of AnswerType.
QStringList answerTypeNames();

/// The error says what the value is and what was wanted, in words that suit a model and a user alike.
Result<> checkType(const QString& answer, AnswerType type);

/// A number of any spelling, such as "$1,200" or "1/4", in plain digits.
std::optional<QString> numberInDigits(const QString& answer);

} // namespace pal
