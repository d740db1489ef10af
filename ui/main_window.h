#pragma once

#include "ui/session/workspace_keeper.h"

#include <QMainWindow>
#include <QSettings>

class QStackedWidget;
class QTabBar;

namespace pal::ui {

class AccessMark;
class Classroom;
class ComparePage;
class DatasetsPage;
class ModelPicker;
class SolvePage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// A template, or a lesson.
    void openTemplate(const QString& nameOrPath);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void buildPages();
    void addPage(const char* id, const QString& title, QWidget* page);
    void showPage(QWidget* page);
    void followTab(int index);
    void buildStatusBar();

    QSettings m_settings;
    Session m_session;
    WorkspaceKeeper m_keeper{m_session};
    QTabBar* m_tabs = nullptr;
    QStackedWidget* m_pages = nullptr;
    QList<QAction*> m_pageActions;
    ModelPicker* m_picker = nullptr;
    SolvePage* m_page = nullptr;
    ComparePage* m_compare = nullptr;
    DatasetsPage* m_datasets = nullptr;
    Classroom* m_classroom = nullptr;
    AccessMark* m_access = nullptr;
};

} // namespace pal::ui
