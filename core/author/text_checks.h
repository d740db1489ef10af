#pragma once

#include "core/author/flaw.h"
#include "core/model/model.h"
#include "core/prompt/examples.h"
#include "core/prompt/template.h"

// The checks that run nothing.
namespace pal {

Flaw parseFlaw(const QStringList& lines, const Error& error);
QList<Flaw> checkText(const QStringList& lines, const Template& source, const Examples& examples);

/// Whether a prompt of that size leaves room for its reply.
std::optional<Flaw> checkContext(const QString& templateText, const PromptSize& size);

} // namespace pal
