#pragma once

#include "core/optimise/trials.h"

// Sentences that the model proposes for the instructions, having seen its failures.
namespace pal::optimising {

/// Each `proposal`, counted from 0, shows other failures if there are enough.
Request adviceRequest(const QString& templateText, const QList<Trial>& failures, int proposal);

/// The template with a reply's advice after its own instructions, which stay since they say where the answer goes.
/// Nothing if the reply is no short piece of prose, or would change what the rest of the template means.
std::optional<QString> withAdvice(const QString& templateText, const QString& reply);

} // namespace pal::optimising
