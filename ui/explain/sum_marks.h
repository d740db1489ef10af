#pragma once

#include "core/teach/sums.h"
#include "ui/widgets/text_view.h"

namespace pal::ui {

/// Prose with a tick after each right calculation, and the right value after each slip.
QList<TextView::Run> markedSums(const QString& prose, const QList<Sum>& sums);

} // namespace pal::ui
