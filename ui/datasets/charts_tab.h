#pragma once

class QWidget;

namespace pal::ui {

class Desk;

/// The shown run's outcomes, and the runs over its data set by template version and by cost.
QWidget* makeChartsTab(Desk& desk);

} // namespace pal::ui
