#pragma once

#include "core/optimise/optimise.h"

class QWidget;

namespace pal::ui {

/// What an optimisation found, how each candidate fared, and the new template's diff.
QWidget* makeReview(const Optimised& result);

} // namespace pal::ui
