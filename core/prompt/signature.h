#pragma once

#include "core/prompt/contract_terms.h"

// These throw header::Wanted.
namespace pal {

/// Gives `declared` a type such as `float`, `list[int]`, `low | high` or `Literal["a", "b"]`.
void readType(const QString& spelling, Declared& declared);
void setChoices(const QStringList& choices, Declared& declared);
/// The name, if a program's variable can have it.
QString variableName(const QString& name);

/// Adds the inputs and outputs of `scenario, question -> growth: float, best: str`.
void readSignature(const QString& line, Contract& contract);

} // namespace pal
