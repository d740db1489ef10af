#pragma once

#include "ui/widgets/pane.h"

namespace pal::ui {

class Desk;

/// The list of runs, to choose the one that is shown.
class RunsPane : public Pane {
    Q_OBJECT

public:
    explicit RunsPane(Desk& desk);
};

} // namespace pal::ui
