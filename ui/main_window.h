#pragma once

#include "ui/session/workspace_keeper.h"

#include <QMainWindow>
#include <QSettings>

class QStackedWidget;
class QTabBar;

namespace pal::ui {

class DatasetsPage;
class ModelPicker;
class SolvePage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    void openTemplate(const QString& nameOrPath);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void buildPages();
    void addPage(const char* id, const QString& title, QWidget* page);
    void buildStatusBar();

    QSettings m_settings;
    Session m_session;
    WorkspaceKeeper m_keeper{m_session};
    QTabBar* m_tabs = nullptr;
    QStackedWidget* m_pages = nullptr;
    QList<QAction*> m_pageActions;
    ModelPicker* m_picker = nullptr;
    SolvePage* m_page = nullptr;
    DatasetsPage* m_datasets = nullptr;
};

} // namespace pal::ui
