#pragma once

class QMainWindow;
class QSettings;

namespace pal::ui {

class SolvePage;

/// Gathers the panes' actions into the menu bar, with those that belong to the window as a whole.
void buildMenus(QMainWindow& window, SolvePage& page, QSettings& settings);

} // namespace pal::ui
