#pragma once

#include "core/author/example_checks.h"

namespace pal {

/// Plays a ReAct example as if a model had written its turns, up to the first whose observation is not what it states.
ExampleRun runTurns(const QString& reply, const Template& source, Sandbox& sandbox, const std::stop_token& stop);

Flaw misquoteFlaw(const Example& example, const Misquote& misquote);

} // namespace pal
