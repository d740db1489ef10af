#pragma once

#include <QList>

class QAction;
class QMainWindow;
class QSettings;

namespace pal::ui {

class DatasetsPage;
class Session;
class SolvePage;

/// Gathers the panes' actions into the menu bar, with those that belong to the window as a whole.
void buildMenus(QMainWindow& window, Session& session, SolvePage& page, DatasetsPage& datasets,
                const QList<QAction*>& pageActions, const QList<QAction*>& teaching, const QList<QAction*>& access,
                QSettings& settings);

} // namespace pal::ui
