#pragma once

#include "core/prompt/contract_terms.h"

namespace pal {

/// An answer as a value, if it parses in the contract's format and its outputs have their types.
Result<Datum> typedValue(const QString& answer, const Contract& contract, AnswerType answerType);

/// Whether there were other members.
bool keepOnlyOutputs(Datum& map, const Contract& contract);

} // namespace pal
