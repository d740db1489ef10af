#pragma once

#include "core/solve/diff.h"
#include "ui/widgets/text_view.h"

namespace pal::ui {

/// For a TextView: each line with its + or -, in colour.
QList<TextView::Run> diffRuns(const QList<DiffLine>& lines);

} // namespace pal::ui
